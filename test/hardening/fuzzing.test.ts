// Every parser written here gives a result or an `InputError`, whatever it is fed.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dateReader } from '../../src/core/tables/calendar.ts';
import { readAmount } from '../../src/core/tables/numbers.ts';
import { parseCondition } from '../../src/jobs/model/conditions.ts';
import { parseRule } from '../../src/core/wrappers/rules/notation.ts';
import { restoreBackup } from '../../src/extension/store/backup/restore.ts';
import { digest } from '../../src/extension/store/compression.ts';
import { extract, findNextPage, InputError, learn, readPage, readWrapper, repair } from '../../src/index.ts';
import { convertCollection } from '../../src/jobs/model/first-release.ts';
import { jobFromJson } from '../../src/jobs/model/job.ts';
import { card, framed, nameAt, pageOf, repeat } from '../support/pages.ts';
import 'fake-indexeddb/auto';

const fixture = (name: string) => readFileSync(`test/releases/1/${name}`, 'utf8');
const page = pageOf(framed(repeat(4, (index) => card(index))));
const soupOf = (...pieces: string[]) =>
  fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'binary', maxLength: 2 })), {
      maxLength: 14,
    })
    .map((all) => all.join(''));
const oddValue = fc.oneof(
  fc.constantFrom<unknown>(null, '', -1, 1e308, [], {}, [[]], true, '__proto__', 'constructor', 'list'),
  fc.jsonValue({ maxDepth: 2 }),
);

/** Some JSON with a value or two replaced or removed, or a key renamed. */
const mutationsOf = (json: unknown) =>
  fc
    .array(fc.tuple(fc.array(fc.nat(), { minLength: 1, maxLength: 9, size: 'max' }), fc.nat(4), oddValue), {
      minLength: 1,
      maxLength: 2,
    })
    .map((edits) => {
      const copy = structuredClone(json);
      for (const [steps, kind, value] of edits) {
        let [parent, key]: [any, string | undefined] = [undefined, undefined];
        for (const step of steps) {
          const node = key === undefined ? copy : parent[key];
          const keys = typeof node === 'object' && node !== null ? Object.keys(node) : [];
          if (keys.length > 0) [parent, key] = [node, keys[step % keys.length]];
        }
        if (key === undefined) continue;
        if (kind === 0)
          Object.defineProperty(parent, 'constructor', {
            value: parent[key],
            enumerable: true,
            writable: true,
            configurable: true,
          });
        if (kind <= 1) delete parent[key];
        else parent[key] = structuredClone(value);
      }
      return JSON.parse(JSON.stringify(copy));
    });

function survives<Input>(inputs: fc.Arbitrary<Input>, read: (input: Input) => unknown, numRuns = 1000) {
  const outcomes = new Set<string>();
  const attempt = async (input: Input) => {
    try {
      await read(input);
      outcomes.add('result');
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      expect(error.message).toMatch(/\w{2}/);
      outcomes.add('error');
    }
  };
  return fc.assert(fc.asyncProperty(inputs, attempt), { numRuns }).then(() => [...outcomes].toSorted());
}

test('rule notation', async () => {
  const rules = soupOf(
    'SkipTo(',
    'BackUntil(',
    'Css(',
    'JsonLd(',
    ')',
    '<a',
    '</',
    '>',
    '[x="',
    '"',
    '\\',
    '_Number_',
    ' each ',
    ' or ',
    '->',
    ', 2',
    'a',
    '.b',
    ':not(',
    'SkipTo(<p>)',
  );
  expect(await survives(rules, parseRule, 3000)).toEqual(['error', 'result']);
});

test('wrapper files, through extraction and repair', async () => {
  const use = (json: unknown) => {
    const wrapper = readWrapper(JSON.stringify(json));
    return [extract(wrapper, page), repair(wrapper, [page])];
  };
  expect(await survives(mutationsOf(JSON.parse(fixture('wrapper.json'))), use, 600)).toEqual([
    'error',
    'result',
  ]);
});

test('labels', async () => {
  const data = {
    heading: 'Things',
    items: [{ name: nameAt(0), tags: [], link_url: '/p/0', price: '$10.50' }, { name: nameAt(2) }],
  };
  expect(
    await survives(mutationsOf(data), (labels) => extract(learn([{ page, data: labels }]), page), 400),
  ).toEqual(['error', 'result']);
});

test('backups, even with a checksum that matches', async () => {
  const backup = JSON.parse(fixture('backup.json'));
  const restore = async (stores: unknown) =>
    restoreBackup(JSON.stringify({ ...backup, stores, checksum: await digest(JSON.stringify(stores)) }));
  expect(await survives(mutationsOf(backup.stores), restore, 200)).toEqual(['error', 'result']);
  const job = convertCollection(backup.stores.collections[0][1], backup.stores.plans[0][1]);
  expect(await survives(mutationsOf(job), jobFromJson, 300)).toEqual(['error', 'result']);
});

test('numbers, dates and conditions', async () => {
  const texts = soupOf(
    '1',
    '0',
    '29',
    '2024',
    '.',
    ',',
    '/',
    '-',
    ' ',
    ':',
    '€',
    '%',
    'Feb',
    'pm',
    '٣',
    'below ',
    'moves ',
    'mentions ',
  );
  await survives(
    texts,
    (text) => {
      for (const mark of ['.', ','] as const)
        expect(Number.isFinite(readAmount(text, mark)?.value ?? 0)).toBe(true);
      expect(dateReader({ cells: [text] })(text)?.date.getTime()).not.toBeNaN();
      parseCondition(text);
    },
    4000,
  );
});

test('saved archives, and the links of a pager', async () => {
  const parts = soupOf(
    '\r\n--b\r\n',
    'Content-Type: text/html\r\n',
    'Content-Transfer-Encoding: base64\r\n',
    'Content-Location: http://[\r\n',
    '\r\n',
    '=C3',
    '=',
    '<a rel=next href="//[">Next</a>',
    '<a href="?page=2">2</a>',
    '<base href="x:">',
  );
  const read = (body: string) =>
    findNextPage(
      readPage(Buffer.from(`Content-Type: multipart/related; boundary=b\r\n\r\n--b\r\n${body}\r\n--b--`)),
    );
  await survives(parts, read);
  await survives(parts, (html) => findNextPage(readPage(html)));
});
