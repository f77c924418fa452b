import 'fake-indexeddb/auto';
import { createHash } from 'node:crypto';
import { deleteDB, openDB } from 'idb';
import { afterEach, expect, test } from 'vitest';
import { restoreBackup } from '../../src/extension/store/backup/restore.ts';
import { listDamaged } from '../../src/extension/store/damage.ts';
import { database, openDatabase } from '../../src/extension/store/database.ts';
import { drafts } from '../../src/extension/store/drafts.ts';
import { MIGRATIONS } from '../../src/extension/store/migrations/index.ts';
import { alerts } from '../../src/extension/store/alerts.ts';
import { jobs } from '../../src/extension/store/jobs.ts';
import { findBetterRun } from '../../src/jobs/model/actions.ts';
import { isCollection } from '../../src/jobs/model/job.ts';
import { dumpDatabase, installDatabase, readReleasedDatabase } from '../support/release.ts';

afterEach(() => deleteDB('gleaner'));

/** The first release's profile in the states that its fixture lacks: a failed second run, unsent alerts and two drafts of one wrapper. */
function troubledProfile() {
  const profile = readReleasedDatabase();
  const first = (name: string) => profile.stores[name].records[0][1];
  Object.assign(first('collections'), {
    run: 1,
    status: 'halted',
    previous: { startedAt: 5, isWhole: true },
  });
  first('collections').progress.rows = 0;
  Object.assign(first('alerts'), { due: 77, deliveries: [{ webhook: 'hook', attempts: 2, error: 'Down.' }] });
  Object.assign(first('watches').state, { status: 'needs-permission', told: 'needs-permission' });
  profile.stores.drafts.records.push(['other.test', structuredClone(first('drafts'))]);
  return profile;
}

function backupOf({ stores }: any) {
  const encode = (_: string, value: unknown) =>
    value instanceof ArrayBuffer ? Buffer.from(value).toString('base64') : value;
  const text = JSON.stringify(
    Object.fromEntries(Object.entries<any>(stores).map(([name, { records }]) => [name, records])),
    encode,
  );
  const checksum = createHash('sha256').update(text).digest('hex').slice(0, 32);
  return `{"format":"gleaner-backup","version":1,"checksum":"${checksum}","stores":${text}}`;
}

test.each([
  ['database', installDatabase],
  ['backup', (profile: unknown) => restoreBackup(backupOf(profile))],
])('a version 1 %s has its records rewritten', async (_, open) => {
  await open(troubledProfile());
  expect(findBetterRun((await jobs.list()).find(isCollection)!.run)).toEqual({
    run: 0,
    startedAt: 5,
    isFinished: true,
    rows: 8,
    problems: 0,
  });
  expect(await alerts.list()).toMatchObject([{ deliveries: [{ attempts: 2, due: 77 }] }]);
  expect((await jobs.list()).map(({ state }) => state.told)).toEqual([undefined, undefined]);
  expect((await drafts.list()).map(({ site }) => site).toSorted()).toEqual([
    expect.stringMatching(/^127/),
    'other.test',
  ]);
});

test('a record that a migration cannot read is left as it is, and shown as damaged', async () => {
  const profile = readReleasedDatabase();
  for (const name of ['drafts', 'collections', 'alerts', 'watches'])
    profile.stores[name].records.push([name === 'watches' ? 'worse' : 'bad', 7]);
  await installDatabase(profile);
  expect((await listDamaged()).map(({ store }) => store)).toEqual(['jobs', 'jobs', 'drafts', 'alerts']);
  expect([await (await database()).get('drafts', 'bad'), (await drafts.list()).length]).toEqual([7, 1]);
});

test('an upgrade that fails half way leaves the old version whole, and can be done again', async () => {
  await installDatabase();
  const before = await dumpDatabase();
  const failing = {
    changeSchema: ({ db }: any) => db.deleteObjectStore('layouts'),
    async rewrite(records: any) {
      for (const [key] of await records.entries('jobs')) await records.delete('jobs', key);
      throw new Error('The disk is full.');
    },
  };
  await expect(openDatabase([...MIGRATIONS, failing])).rejects.toThrow(
    'left it as it was: The disk is full.',
  );
  expect(await dumpDatabase()).toEqual(before);
  expect(await drafts.list()).toHaveLength(1);
});

test('a database from a later release is refused in words and left alone', async () => {
  await installDatabase();
  (await openDB('gleaner', MIGRATIONS.length + 1)).close();
  const before = await dumpDatabase();
  await expect(jobs.list()).rejects.toThrow('from a later release of Gleaner. Update Gleaner');
  expect(await dumpDatabase()).toEqual(before);
});
