// What each release stored, as it stored it. These files never change, and every later release must open them.
import { cpSync, readFileSync } from 'node:fs';
import { deleteDB } from 'idb';
import { afterEach, expect, test, vi } from 'vitest';
import { collect } from '../../src/cli/commands/collect.ts';
import { watch } from '../../src/cli/commands/watch.ts';
import * as stdout from '../../src/cli/output/stdout.ts';
import { TableBuilder } from '../../src/jobs/model/table.ts';
import { alerts, webhooks } from '../../src/extension/store/alerts.ts';
import { makeBackup } from '../../src/extension/store/backup/file.ts';
import { restoreBackup } from '../../src/extension/store/backup/restore.ts';
import { jobs, readBaselines, readBatches } from '../../src/extension/store/jobs.ts';
import { listDamaged } from '../../src/extension/store/damage.ts';
import { listDrafts } from '../../src/extension/store/drafts.ts';
import { readSettings } from '../../src/extension/store/settings.ts';
import { histories, readSnapshot } from '../../src/extension/store/versions.ts';
import { importWrapper } from '../../src/extension/store/wrapper-files.ts';
import { listWrappers } from '../../src/extension/store/wrappers.ts';
import { extract, readWrapper, rowsOf } from '../../src/index.ts';
import { isCollection } from '../../src/jobs/model/job.ts';
import { workspace } from '../support/cli.ts';
import { detail, item, namesUpTo, nextLink } from '../support/listing.ts';
import { framed, nameAt, pageOf } from '../support/pages.ts';
import { installDatabase, readReleasedDatabase, RELEASE_1 as FOLDER } from '../support/release.ts';
import 'fake-indexeddb/auto';

const read = (name: string) => readFileSync(`${FOLDER}/${name}`);
const { stores } = readReleasedDatabase();
/** The loopback listing that the files were made on. */
const address: string = stores.collections.records[0][1].url;
const listing = (ids: number[], page = 1) =>
  framed(`<div class="cards">${ids.map(item).join('')}</div><div class="pager">${nextLink(page, 2)}</div>`);

afterEach(async () => {
  vi.restoreAllMocks();
  await deleteDB('gleaner');
});

async function expectEverything() {
  const [[saved], [history], all] = await Promise.all([listWrappers(), histories.list(), jobs.list()]);
  const [watched, collection] = [all.find(({ run }) => !run)!, all.find(isCollection)!];
  expect(extract(saved.wrapper, pageOf(listing([4, 5, 6]))).table.rowCount).toBe(3);
  expect((await listDrafts(new URL(address).host))[0].teaching.fields).toHaveLength(1);
  expect((await readSnapshot(history.versions[0].key)).nodes.map(({ text }) => text)).toContain(nameAt(0));
  expect([watched.reading.kind, watched.limits.maxPages, watched.state.status]).toEqual(['records', 2, 'ok']);
  expect((await readBaselines(watched.id)).at(-1)?.pages).toHaveLength(2);
  expect(await alerts.list()).toMatchObject([{ headline: '1 new', job: watched.id }]);
  const rows = rowsOf(
    new TableBuilder(collection.reading).build(await readBatches(collection.id, collection.run.number)),
  );
  expect(rows.map(({ Title, Code }) => [Title, Code])).toEqual(
    namesUpTo(8).map((name, id) => [name, `K-${id}`]),
  );
  expect((await readSettings()).hasExported).toBe(true);
  // A restore checks every record of every store.
  expect([await listDamaged(), await restoreBackup(await makeBackup(true))]).toEqual([[], 0]);
}

test('the database', async () => {
  await installDatabase();
  expect(Object.values<any>(stores).filter(({ records }) => records.length === 0)).toEqual([]);
  await expectEverything();
  expect(await webhooks.list()).toHaveLength(1);
});

test('a backup', async () => {
  expect(await restoreBackup(read('backup.json'))).toBe(0);
  await expectEverything();
});

test('wrapper files, and a region rule', async () => {
  const { data, healthy } = extract(readWrapper(read('wrapper.json')), pageOf(listing([4, 5, 6])));
  expect([healthy, data.items]).toEqual([
    true,
    expect.arrayContaining([{ Title: nameAt(5), Price: '$15.50', Link: 'https://shop.test/p/5' }]),
  ]);
  await importWrapper(read('wrapper-with-examples.json'));
  expect(await listWrappers()).toMatchObject([{ lessons: [{}], manual: [] }]);
  const { lines } = await workspace({ 'r.json': read('region-rule.json'), 'a.html': listing([4, 5, 6]) }).run(
    ['regions', 'a.html', '--rule', 'r.json', '--format', 'jsonl'],
  );
  expect(lines.map(({ Title }) => Title)).toEqual([4, 5, 6].map(nameAt));
});

/** Answers in the listing's place, and gives a copy of a state folder. */
function inPlaceOfSite(folder: string, htmlAt: (url: string) => string) {
  vi.spyOn(globalThis, 'fetch').mockImplementation((url) =>
    Promise.resolve(Object.defineProperty(new Response(htmlAt(url as string)), 'url', { value: url })),
  );
  const { path } = workspace();
  cpSync(`${FOLDER}/${folder}`, path('state'), { recursive: true });
  return path;
}

test("a watch's state", async () => {
  const path = inPlaceOfSite('watch', () => listing([9, 0, 1, 2, 3]));
  const printed = vi.spyOn(stdout, 'writeStdout').mockResolvedValue();
  await watch.run([
    address,
    '--state',
    path('state'),
    '--wrapper',
    `${FOLDER}/wrapper.json`,
    '--when',
    'new',
    '--json',
  ]);
  expect(JSON.parse(String(printed.mock.calls[0][0]))).toMatchObject({ alert: true, summary: '1 new' });
});

test("a collection's state", async () => {
  const path = inPlaceOfSite('collection', (url) =>
    url.includes('/p/') ? detail(Number(url.at(-1))) : listing([4, 5, 6, 7], 2),
  );
  await collect.run([
    address,
    '--state',
    path('state'),
    '--details',
    '--delay',
    '0',
    '--ignore-robots',
    '-o',
    path('all.json'),
  ]);
  expect(JSON.parse(readFileSync(path('all.json'), 'utf8')).map(({ Code }: any) => Code)).toEqual(
    namesUpTo(8).map((_, id) => `K-${id}`),
  );
});
