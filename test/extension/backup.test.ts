import 'fake-indexeddb/auto';
import { afterAll, expect, test } from 'vitest';
import { makeBackup, restoreBackup } from '../../src/extension/store/backup.ts';
import { database, STORES } from '../../src/extension/store/database.ts';
import { changeHistory, readHistory, readSnapshot, snapshotOf } from '../../src/extension/store/versions.ts';
import { watchNews, writeWebhook } from '../../src/extension/store/watches.ts';
import { readPage } from '../../src/index.ts';

afterAll(() => watchNews.close());

test('a backup covers every store, leaves out webhooks, and is refused whole if damaged', async () => {
  const url = 'https://a.test/';
  await changeHistory(
    url,
    (history) => history,
    await snapshotOf(readPage('<title>Kept</title><p>Text', { url })),
  );
  await writeWebhook('hook', { id: 'hook', url: 'https://hook.test/secret', kind: 'json' });
  const [backup, open] = [await makeBackup(false), await database()];
  expect([...open.objectStoreNames].toSorted()).toEqual(STORES.toSorted());
  expect([backup.includes('secret'), (await makeBackup(true)).includes('secret')]).toEqual([false, true]);

  for (const name of STORES) await open.clear(name);
  for (const damaged of [
    backup.slice(0, -9),
    backup.replace('Kept', 'Kelp'),
    backup.replace('"version":1', '"version":9'),
  ]) {
    await expect(restoreBackup(damaged)).rejects.toThrow(/not valid JSON|damaged|later release/);
  }
  expect(await readHistory(url)).toBeUndefined();
  await restoreBackup(backup);
  expect((await readSnapshot((await readHistory(url))!.versions[0].key)).title).toBe('Kept');
});
