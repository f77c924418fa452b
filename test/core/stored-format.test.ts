import { readFileSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { upgradeJournal } from '../../src/cli/ports/journal-file.ts';
import { PAGE_FORMAT } from '../../src/core/page/page.ts';
import { parsePage } from '../../src/core/page/schema.ts';
import { NewerReleaseError, type StoredFormat, upgrade } from '../../src/core/stored-format.ts';
import { fieldsFromJson, fieldsToJson, WRAPPER_FORMAT } from '../../src/core/wrappers/file.ts';
import { readPage, readWrapper } from '../../src/index.ts';
import { workspace } from '../support/cli.ts';

const format: StoredFormat = {
  id: 'test',
  name: 'test file',
  upgrades: [
    (old) => ({ ...old, size: Number(old.size) * 2 }),
    (old) => ({ ...old, size: Number(old.size) + 1 }),
  ],
};

/** Stands for a later release, which has one more step for a format. */
function withUpgrade(real: StoredFormat, step: (old: any) => any) {
  const { upgrades } = real;
  real.upgrades = [...upgrades, step];
  onTestFinished(() => void (real.upgrades = upgrades));
}

test.each([
  [1, 11],
  [2, 6],
  [3, 5],
])('version %i takes the steps after it, in order', (version, size) => {
  expect(upgrade(format, { format: 'test', version, size: 5 })).toEqual({ format: 'test', version: 3, size });
});

test('another format, or a later version, is refused in words', () => {
  expect(() => upgrade(format, { format: 'test', version: 4 })).toThrow(NewerReleaseError);
  for (const value of [null, [], { format: 'other', version: 1 }, { format: 'test', version: 0 }])
    expect(() => upgrade(format, value)).toThrow('It is not a Gleaner test file');
});

test('a saved page outlives a new version of its format', () => {
  const stored = JSON.parse(JSON.stringify(readPage('<title>Old</title>')));
  expect(() => parsePage({ ...stored, version: stored.version + 1 })).toThrow('later release');
  withUpgrade(PAGE_FORMAT, (old) => ({ ...old, title: `${old.title}er` }));
  expect(parsePage(stored)).toMatchObject({ title: 'Older', version: stored.version + 1 });
});

test("a wrapper file and a draft's fields take the same upgrade", () => {
  const file = JSON.stringify({
    format: 'gleaner-wrapper',
    version: 1,
    fields: [{ name: 'a', rules: 'h1' }],
  });
  const draft = fieldsToJson(readWrapper(file).fields);
  withUpgrade(WRAPPER_FORMAT, (old) => ({
    ...old,
    fields: old.fields.map((field: any) => ({ ...field, name: 'b' })),
  }));
  expect([readWrapper(file).fields[0].name, fieldsFromJson(draft)[0].name]).toEqual(['b', 'b']);
});

test('a journal is rewritten whole, or not at all', async () => {
  const path = workspace().path('run.jsonl');
  const old = '{"format":"test","version":1}\n{"n":1}\n{"n":2}\n{"cut';
  const stepping = (step: (old: any) => any) => upgradeJournal(path, { ...format, upgrades: [step] });
  writeFileSync(path, old);
  await expect(stepping(() => JSON.parse('fails'))).rejects.toThrow();
  expect(readFileSync(path, 'utf8')).toBe(old);
  await stepping((journal) => ({ ...journal, entries: journal.entries.map(({ n }: any) => ({ m: n })) }));
  expect(readFileSync(path, 'utf8')).toBe('{"format":"test","version":2}\n{"m":1}\n{"m":2}\n');
});
