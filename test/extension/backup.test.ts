import 'fake-indexeddb/auto';
import { deleteDB } from 'idb';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { alerts, webhooks } from '../../src/extension/store/alerts.ts';
import { makeBackup } from '../../src/extension/store/backup/file.ts';
import { restoreBackup } from '../../src/extension/store/backup/restore.ts';
import { batchRange, jobs, readBatches } from '../../src/extension/store/jobs.ts';
import { listDamaged } from '../../src/extension/store/damage.ts';
import { database } from '../../src/extension/store/database.ts';
import { readSettings, writeSetting } from '../../src/extension/store/settings.ts';
import { STORES } from '../../src/extension/store/stores.ts';
import { sweepUnusedPages } from '../../src/extension/store/sweep.ts';
import { changeHistory, histories, readSnapshot, snapshotOf } from '../../src/extension/store/versions.ts';
import { listWrappers, mergeWrappers, saveVersion, wrappers } from '../../src/extension/store/wrappers.ts';
import { readPage } from '../../src/index.ts';
import { dumpDatabase, installDatabase } from '../support/release.ts';

const listWatches = async () => (await jobs.list()).filter(({ run }) => !run);
const listCollections = async () => (await jobs.list()).filter(({ run }) => run);

beforeEach(() => installDatabase());
afterEach(() => deleteDB('gleaner'));

test('a backup covers every store, leaves out webhooks, and is refused whole if damaged', async () => {
  const [backup, open] = [await makeBackup(false), await database()];
  expect([...open.objectStoreNames].toSorted()).toEqual(STORES.toSorted());
  expect([backup.includes('/hook'), (await makeBackup(true)).includes('/hook')]).toEqual([false, true]);

  for (const name of STORES) await open.clear(name);
  await expect(restoreBackup(backup.slice(0, -9))).rejects.toThrow('not valid JSON');
  await expect(restoreBackup(backup.replace('Linen', 'Lemon'))).rejects.toThrow('damaged');
  await expect(restoreBackup(backup.replace(/"version":\d+/, '"version":99'))).rejects.toThrow(
    'later release',
  );
  expect(await histories.list()).toEqual([]);
  await restoreBackup(backup);
  expect((await readSnapshot((await histories.list())[0].versions[0].key)).title).toBe('Test');
});

test('restoring keeps all that was made since, adds what was lost, and adds nothing a second time', async () => {
  await writeSetting('versionsPerPage', 2);
  const backup = await makeBackup(true);
  const [[history], [saved], [watch], [collection], [alert], [hook]] = await Promise.all([
    histories.list(),
    listWrappers(),
    listWatches(),
    listCollections(),
    alerts.list(),
    webhooks.list(),
  ]);
  await writeSetting('versionsPerPage', 40);
  const newer = await snapshotOf(readPage('<p>Newer', { url: history.url }));
  await changeHistory(
    history.url,
    (old) => ({ ...old, versions: old.versions.slice(1).map((each) => ({ ...each, isPinned: true })) }),
    newer,
  );
  await saveVersion(saved.id, () => ({ ...saved, wrapper: { ...saved.wrapper, name: 'Newer' } }));
  await wrappers.update(saved.id, (old) => ({ ...old, earlier: [] }));
  await jobs.update(watch.id, (old) => ({ ...old, name: 'Newer' }));
  await alerts.update(alert.id, (old) => ({ ...old, at: old.at + 1, headline: 'Newer' }));
  await jobs.update(collection.id, (old) => ({
    ...old,
    run: { ...old.run!, number: 1, startedAt: old.run!.startedAt + 1 },
  }));
  await (await database()).delete('batches', batchRange(collection.id, 0));
  await webhooks.remove(hook.id);
  await webhooks.change('again', () => ({ ...hook, id: 'again' }));

  await restoreBackup(backup);
  const [{ versions }] = await histories.list();
  expect(
    versions.toSorted((a, b) => a.key.localeCompare(b.key)).map(({ key, isPinned }) => [key, isPinned]),
  ).toEqual(
    [...history.versions, newer]
      .map(({ key }, index) => [key, index > 0] as const)
      .toSorted(([a], [b]) => a.localeCompare(b)),
  );
  expect(await Promise.all(versions.map(({ key }) => readSnapshot(key)))).toHaveLength(4);
  expect(await listWrappers()).toMatchObject([
    { wrapper: { name: 'Newer' }, earlier: [{ savedAt: saved.savedAt }] },
  ]);
  expect(await listWatches()).toMatchObject([{ name: 'Newer' }]);
  expect(await alerts.list()).toMatchObject([{ headline: 'Newer' }, { headline: '1 new' }]);
  const [here, added] = await listCollections();
  expect([
    here.run?.number,
    (await readBatches(added.id, 0)).flatMap(({ records }) => records).length,
  ]).toEqual([1, 8]);
  expect([(await webhooks.list()).length, (await readSettings()).versionsPerPage]).toEqual([1, 40]);

  const once = await dumpDatabase();
  await restoreBackup(backup);
  expect(await dumpDatabase()).toEqual(once);
});

test('one damaged record costs a backup only that record, and a backup mends one', async () => {
  const [[watch], sound, open] = [await listWatches(), await makeBackup(true), await database()];
  await open.put('jobs', { ...((await open.get('jobs', watch.id)) as any), schedule: null }, watch.id);
  await open.put('snapshots', 'no page', 'bad');
  const backup = await makeBackup(true);
  await restoreBackup(sound);
  expect([await listDamaged(), await listWatches()]).toEqual([[], [watch]]);

  for (const name of STORES) await open.clear(name);
  expect([await restoreBackup(backup), (await listWrappers()).length]).toEqual([2, 1]);
});

test('a wrapper from a later release is not called damaged, keeps its pages, and stops a restore', async () => {
  const open = await database();
  const [record]: any[] = await open.getAll('wrappers');
  await open.clear('drafts');
  await open.put('wrappers', { ...record, wrapper: { ...record.wrapper, version: 99 } }, record.id);
  expect(await listDamaged()).toMatchObject([
    { isNewer: true, reason: expect.stringContaining('later release') },
  ]);
  await expect(saveVersion(record.id, () => record)).rejects.toThrow();
  await expect(restoreBackup(await makeBackup(false))).rejects.toThrow('This backup is from a later release');
  await sweepUnusedPages();
  expect(await open.count('examplePages')).toBe(1);
  await open.clear('wrappers');
  await sweepUnusedPages();
  expect([await open.count('examplePages'), await open.count('snapshots')]).toEqual([0, 3]);
});

test('undoing a deletion brings back the versions of a wrapper that has been saved again since', async () => {
  const [saved] = await listWrappers();
  const undo = await wrappers.remove(saved.id, mergeWrappers);
  await saveVersion(saved.id, () => ({ ...saved, wrapper: { ...saved.wrapper, name: 'Again' } }));
  await undo();
  expect(await listWrappers()).toMatchObject([
    { wrapper: { name: 'Again' }, earlier: [{ savedAt: saved.savedAt }] },
  ]);
});
