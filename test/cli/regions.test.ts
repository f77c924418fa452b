import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { serve, servePracticeSite } from '../../demo/server.ts';
import { workspace } from '../support/cli.ts';
import { card, framed, repeat } from '../support/pages.ts';
import { readWorkbook } from '../support/workbook.ts';

const SHOP = framed(repeat(5, (index) => card(index)));

test('--json prints one object for each page, and a bad page does not stop the rest', async () => {
  const { run } = workspace({ 'shop.html': SHOP });
  const { status, lines, errors } = await run([
    'regions',
    'gone.html',
    'shop.html',
    '--json',
    '--url',
    'https://shop.test/',
  ]);
  expect(status).toBe(1);
  expect(errors).toBe('gleaner: gone.html: It cannot be read: there is no such file or folder.\n');
  expect(lines[0]).toEqual({ page: 'gone.html', error: expect.any(String) });
  expect(lines[1]).toMatchObject({ page: 'shop.html', ms: expect.any(Number) });
  expect(lines[1].regions[0].kind).toBe('data');
  expect(lines[1].regions[0].records[1]).toMatchObject({
    text: expect.stringMatching(/^Wool scarf Made/),
    fields: { Price: '$11.50', Link: 'https://shop.test/p/1' },
  });
});

test('standard input gives CSV on a pipe', async () => {
  const { status, out } = await workspace().run(['regions', '-'], SHOP);
  expect([status, out.split('\r\n')[0]]).toEqual([0, '\ufeffTitle,Summary,Price,Link']);
});

test("an address is fetched, and the output file's ending chooses the format", async () => {
  const site = await servePracticeSite();
  onTestFinished(() => site.close());
  const { run, path } = workspace();
  expect((await run(['regions', site.url, `${site.url}/?page=2`, '-o', 'all.xlsx'])).status).toBe(0);
  const rows = readWorkbook(readFileSync(path('all.xlsx')));
  expect(rows).toHaveLength(25);
  expect(rows[1].slice(0, 3)).toEqual(['Morning mug', 'Harrow & Finch', 14]);
  expect(
    (await run(['regions', `${site.url}/board`, '--region', '2', '--format', 'jsonl'])).lines,
  ).toHaveLength(4);
  expect((await run(['regions', `${site.url}/missing`])).errors).toContain('404 Not Found');
});

test('a page with no list says so, and leaves an earlier output alone', async () => {
  const { run, path } = workspace({ 'prose.html': framed('<p>Only words.</p>'), 'out.csv': 'earlier' });
  expect(await run(['regions', 'prose.html', '-o', 'out.csv'])).toMatchObject({
    status: 0,
    errors: expect.stringContaining('No list on this page'),
  });
  expect(readFileSync(path('out.csv'), 'utf8')).toBe('earlier');
});

test('a table on a terminal holds no escape from the page', async () => {
  const { out } = await workspace().run(
    ['regions', '-', '--format', 'table'],
    SHOP.replace('Wool', '\u001b[2J\u009b\u202eWool'),
  );
  expect(out).toContain('Wool scarf');
  expect(out.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
});

test('--render sees what scripts add and styles hide, and a saved page stays off the network', async () => {
  let requests = 0;
  const site = await serve((_, response) => response.end(String(++requests)));
  onTestFinished(() => site.close());
  const html = `<style>.summary{display:none}</style><img src="${site.url}/i.png"><div id=list></div>
    <script>fetch('${site.url}/beacon'); list.innerHTML = ${JSON.stringify(repeat(6, (index) => card(index)))}</script>`;
  const { lines } = await workspace({ 'app.html': html }).run([
    'regions',
    'app.html',
    '--render',
    '--format',
    'jsonl',
  ]);
  expect(lines).toHaveLength(6);
  expect(lines[0]).toEqual({ Title: 'Linen shirt', Price: '$10.50', Link: '/p/0' });
  expect(requests).toBe(0);
});

test.each([
  [['regions'], 'at least one page'],
  [['regions', 'shop.html', '--format', 'pdf'], 'must be one of'],
  [['regions', 'shop.html', '--colour'], '--colour'],
  [['regions', 'shop.html', '-o', 'shop.html'], 'overwrite the input'],
  [['harvest'], 'no command "harvest"'],
])('%j is wrong usage', async (args, message) => {
  expect(await workspace({ 'shop.html': SHOP }).run(args)).toMatchObject({
    status: 2,
    out: '',
    errors: expect.stringContaining(message),
  });
});

test('--help describes the command', async () => {
  expect(await workspace().run(['regions', '--help'])).toMatchObject({
    status: 0,
    out: expect.stringContaining('--render'),
  });
});
