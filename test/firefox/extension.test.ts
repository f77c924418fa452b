// The same jobs as in Chromium, on the Firefox build.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { serve, servePracticeSite } from '../../demo/server.ts';
import { workspace } from '../support/cli.ts';
import { namesUpTo, serveListing } from '../support/listing.ts';
import { framed, nameAt, repeat } from '../support/pages.ts';
import { readWorkbook } from '../support/workbook.ts';
import { launchFirefox, PATIENT } from './driver.ts';

async function open(path: string, downloads?: string) {
  const site = await servePracticeSite();
  const firefox = await launchFirefox(downloads);
  onTestFinished(async () => {
    await firefox.browser.close();
    await site.close();
  });
  const page = await firefox.browser.newPage();
  await page.goto(URL.canParse(path) ? path : site.url + path);
  await firefox.openPopupOn(page);
  const shows = (text: RegExp, view = 'popup') =>
    expect.poll(() => firefox.textOf(view), PATIENT).toMatch(text);
  const stored = (name: string) =>
    firefox.inside
      .evaluate(
        `new Promise((resolve) => (indexedDB.open('gleaner').onsuccess = ({ target }) =>
      (target.result.transaction('${name}').objectStore('${name}').getAll().onsuccess = (event) => resolve(JSON.stringify(event.target.result)))))`,
      )
      .then((json) => JSON.parse(json as string));
  return { ...firefox, site, page, shows, stored };
}

test('a click outlines the page and shows its table, which docks in the sidebar', async () => {
  const { page, shows, press } = await open('/');
  await shows(/12 records.*Wool throwKiln Eleven€49\.00/);
  // Only the overlay's bar can be hit there; its host is the one element outside the body.
  await expect
    .poll(() =>
      page.evaluate(
        () => document.elementFromPoint(innerWidth / 2, innerHeight - 35)?.parentElement?.localName,
      ),
    )
    .toBe('html');
  await press('Dock');
  await shows(/12 records.*Wool throw/, 'sidebar');
});

test('labelling makes a wrapper that applies on the next page', async () => {
  const { page, site, shows, press, openPopupOn } = await open('/');
  for (const name of ['Train', 'Keep Title']) await press(name);
  await shows(/12Water carafe/);
  await press('Keep Price');
  await shows(/12Water carafe€25\.00/);
  await press('Save wrapper');
  await shows(/Edit/);
  await page.goto(`${site.url}/?page=2`);
  await openPopupOn(page);
  await shows(/5Noodle bowl€24\.006/);
});

test('a revisit marks what is new', async () => {
  const { page, site, shows, press, openPopupOn } = await open('/board');
  for (const name of ['Changes', 'Remember this site']) await press(name);
  await shows(/This page is saved/);
  for (const _ of [1, 2]) await fetch(`${site.url}/change`, { method: 'POST' });
  await page.reload();
  await expect
    .poll(() => page.evaluate(() => [...CSS.highlights.keys()]), PATIENT)
    .toContain('gleaner-addition');
  await openPopupOn(page);
  await press('Changes');
  await shows(/Moorings for houseboats/);
});

test('a watch alerts', async () => {
  const { site, shows, press, inside, stored } = await open('/board');
  for (const name of ['Watch', 'Start watching']) await press(name);
  await shows(/OK/);
  for (const _ of [1, 2]) await fetch(`${site.url}/change`, { method: 'POST' });
  const [{ id }] = await stored('jobs');
  await inside.evaluate(
    `browser.runtime.sendMessage({ type: 'act-on-jobs', ids: ['${id}'], action: 'run' })`,
  );
  await expect
    .poll(() => stored('alerts'), PATIENT)
    .toMatchObject([{ headline: expect.stringMatching(/^1 new/), isNotified: true }]);
  expect(await inside.evaluate('browser.action.getBadgeText({})')).toBe('1');
});

test('a listing behind a postback is collected with its details', async () => {
  const listing = await serveListing(6, 3);
  onTestFinished(listing.close);
  listing.pager = (page, last) =>
    page < last
      ? '<form method=post action=/list></form><a href="javascript:document.forms[0].submit()">Next</a>'
      : '';
  listing.intercept = (_, response) => response.req.method === 'POST' && response.end(listing.html(2));
  const { shows, press, stored } = await open(listing.url);
  for (const name of ['Collect all pages', 'Add details']) await press(name);
  await shows(/K-0/);
  await press('Start collecting');
  await expect.poll(async () => (await stored('jobs'))[0]?.run.phase, PATIENT).toBe('done');
  const records = (await stored('batches')).flatMap((batch: any) => batch.records);
  expect(records.map(({ Title, Code }: any) => [Title, Code])).toEqual(
    namesUpTo(6).map((name, id) => [name, `K-${id}`]),
  );
});

test('3,000 rows of 8 columns are exported to Excel', async () => {
  const cells = (row: number) => repeat(8, (column) => `<td>${nameAt(row + column)} ${row}/${column}</td>`);
  const table = `<table><tr>${repeat(8, (column) => `<th>Column ${'ABCDEFGH'[column]}</th>`)}</tr>${repeat(3000, (row) => `<tr>${cells(row)}</tr>`)}</table>`;
  const site = await serve((_, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end(framed(table)),
  );
  onTestFinished(() => site.close());
  const folder = workspace().path('.');
  const { press } = await open(site.url, folder);
  await press('Export Excel');
  const saved = () =>
    readWorkbook(readFileSync(`${folder}/${readdirSync(folder).find((name) => name.endsWith('.xlsx'))}`));
  await expect.poll(() => saved().length, PATIENT).toBe(3001);
  expect(saved()[3000]).toEqual(
    [0, 1, 2, 3, 4, 5, 6, 7].map((column) => `${nameAt(2999 + column)} 2999/${column}`),
  );
});

test('an http site that is not loopback by name is watched, and its webhook gets page text only with consent', async () => {
  const listing = await serveListing(5, 10);
  onTestFinished(listing.close);
  listing.intercept = (path, response) => path === '/hook' && response.end();
  const origin = listing.origin.replace('127.0.0.1', 'shop.test');
  const { shows, press, inside, stored, openDashboard } = await open(`${origin}/list`);
  for (const name of ['Watch', 'Start watching']) await press(name);
  await shows(/OK/);
  const consented = async () =>
    ((await inside.evaluate('browser.permissions.getAll()')) as any).data_collection.toSorted();
  expect(await consented()).toEqual([]);

  const dashboard = await openDashboard('settings');
  await dashboard.fill('input[type=url]', `${origin}/hook`);
  await dashboard.press('Add webhook');
  await expect.poll(() => stored('webhooks'), PATIENT).toHaveLength(1);
  expect(await consented()).toEqual(['browsingActivity', 'websiteContent']);
  const [{ id, source }] = await stored('jobs');
  const alertOn = (item: number) => {
    listing.ids.unshift(item);
    return inside.evaluate(
      `browser.runtime.sendMessage({ type: 'act-on-jobs', ids: ['${id}'], action: 'run' })`,
    );
  };
  await alertOn(98);
  await expect.poll(() => [source.loadBy, listing.hits('/hook')], PATIENT).toEqual(['fetch', 1]);

  await inside.evaluate(`browser.permissions.remove({ data_collection: ['websiteContent'] })`);
  await alertOn(99);
  await expect
    .poll(async () => (await stored('alerts')).at(1)?.deliveries, PATIENT)
    .toMatchObject([{ attempts: 1 }]);
  expect(listing.hits('/hook')).toBe(1);
});
