import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { hashRecords, identifyRecord } from '../../../src/core/changes/identity.ts';
import { listRecords, compareRecords } from '../../../src/core/changes/records.ts';
import { wrapperFromJson } from '../../../src/core/wrappers/file.ts';
import { extractRecords } from '../../../src/core/wrappers/records.ts';
import { extract, readPage } from '../../../src/index.ts';

const FIELDS = [
  { name: 'Rank', rules: 'b' },
  { name: 'Title', rules: 'a' },
  { name: 'Note', rules: 'i' },
];
const createWrapper = (fields: object[]) =>
  wrapperFromJson({
    format: 'gleaner-wrapper',
    version: 1,
    fields: [{ name: 'items', items: 'li', fields }],
  });
const linked = createWrapper([...FIELDS, { name: 'Link', type: 'link', rules: 'a' }]);

function read(rows: string[][], wrapper = linked) {
  const html = rows.map(
    ([rank, title, link, note]) => `<li><b>${rank}</b><a href="${link}">${title}</a><i>${note}</i>`,
  );
  const page = readPage(html.join(''), { url: 'https://court.test/' });
  const { table } = extract(wrapper, page);
  return {
    table,
    hashes: hashRecords(wrapper, extractRecords(wrapper, page)),
    keys: listRecords(table).map(identifyRecord),
  };
}

test('the records of a half-finished run of release 1.0 have the hashes that it stored', () => {
  const [{ plan }, ...entries] = readFileSync(
    'test/releases/1/collection/127.0.0.1-ae8089dfb144.jsonl',
    'utf8',
  )
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const batches = entries.map(({ batch }) => batch).filter(({ records }) => records.length > 0);
  const records = batches.map(({ records: [data] }) => ({ data, at: { start: 0, end: 0 } }));
  expect(records).toHaveLength(4);
  expect(hashRecords(wrapperFromJson(plan.wrapper), records)).toEqual(batches.flatMap(({ marks }) => marks));
});

test.each(['http://127.0.0.1:38767/p/0', 'https://www.shop.test/item/?id=7&size=M#offer'])(
  'the key of a record at %s is that link, as in release 1.0',
  (link) => expect(identifyRecord({ link, title: 'Linen shirt' })).toBe(link),
);

test('the key of a record with no link is its title, as in release 1.0', () => {
  expect(identifyRecord({ link: undefined, title: 'Linen shirt, 5 votes' })).toBe('Linen shirt, 5 votes');
});

test('hashes, keys and pairing all overlook positions, counters and tracking', () => {
  const before = read([
    ['10', 'Hearing', '/case/7?pos=10&day=1&utm_source=a', '41 views, 2 minutes ago'],
    ['11', 'Hearing', '/case/8?pos=11&day=1&utm_source=a', '41 views, 2 minutes ago'],
  ]);
  const after = read([
    ['12', 'Hearing', '/case/8?day=1&pos=12&utm_source=b', '43 views, 3 minutes ago'],
    ['13', 'Hearing', '/case/7?day=1&pos=13&utm_source=b', '43 views, 3 minutes ago'],
  ]);
  expect(after.hashes).toEqual(before.hashes.toReversed());
  expect(after.keys).toEqual(before.keys.toReversed());
  expect(compareRecords(before.table, after.table)).toMatchObject({ added: [], removed: [] });
});

test('hashes, keys and pairing all tell records apart by a fragment', () => {
  const [first, second] = ['#c1', '#c2'].map((fragment) => [
    '1',
    `Reply ${fragment}`,
    `/thread${fragment}`,
    'Yes',
  ]);
  const [before, after] = [read([first]), read([second])];
  expect(after.hashes).not.toEqual(before.hashes);
  expect(after.keys).not.toEqual(before.keys);
  expect(compareRecords(before.table, after.table)).toMatchObject({
    added: [{ title: 'Reply #c2' }],
    changed: [],
  });
});

test('records whose links differ only in what looks like tracking keep keys of their own', () => {
  const { keys } = read([
    ['1', 'Clerk', '/job?ref=17', 'Open'],
    ['2', 'Usher', '/job?ref=18', 'Open'],
  ]);
  expect(new Set(keys).size).toBe(2);
});

test('without a link, a number alone tells two records apart', () => {
  const [before, after] = ['1', '2'].map((rank) =>
    read([[rank, 'Hearing', '/', 'Open']], createWrapper(FIELDS)),
  );
  expect(after.hashes).not.toEqual(before.hashes);
});
