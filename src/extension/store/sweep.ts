// Drops the saved pages that nothing refers to any more.
import { type Transaction, write } from './database.ts';
import { drafts } from './drafts.ts';
import type { RecordStore } from './records.ts';
import { histories } from './versions.ts';
import { wrappers } from './wrappers.ts';

/** Returns nothing if a record is damaged, since it is then unknown which pages it needs. */
async function listAll<Value>(
  transaction: Transaction,
  store: RecordStore<Value>,
): Promise<Value[] | undefined> {
  const intact = await store.list(transaction);
  return intact.length === (await transaction.objectStore(store.name).count()) ? intact : undefined;
}

/** Call it only as the browser starts. While a view is open, its Undo may still need a page. */
export function sweepUnusedPages(): Promise<void> {
  return write(['wrappers', 'drafts', 'examplePages', 'histories', 'snapshots'], async (transaction) => {
    const keepOnly = async (name: 'examplePages' | 'snapshots', keys: readonly string[]): Promise<void> => {
      const [store, used] = [transaction.objectStore(name), new Set(keys)];
      await Promise.all(
        (await store.getAllKeys()).filter((key) => !used.has(key)).map((key) => store.delete(key)),
      );
    };
    const saved = (await listAll(transaction, wrappers))?.flatMap((each) => [each, ...each.earlier]);
    const drafted = (await listAll(transaction, drafts))?.flatMap(({ teaching, past }) => [
      teaching,
      ...past,
    ]);
    if (saved && drafted)
      await keepOnly(
        'examplePages',
        [...saved, ...drafted].flatMap(({ lessons }) => lessons.map(({ page }) => page)),
      );
    const versions = (await listAll(transaction, histories))?.flatMap((history) => history.versions);
    if (versions)
      await keepOnly(
        'snapshots',
        versions.map(({ key }) => key),
      );
  });
}
