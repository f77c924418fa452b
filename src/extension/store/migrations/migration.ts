// One step from a version of the database to the next, and the two things that it can be applied to.
import type { IDBPTransaction } from 'idb';

/** The records of a database or of a backup. Stores are named by plain strings, since a step may drop or rename one. */
export interface Records {
  entries(store: string): Promise<[key: string, value: unknown][]>;
  put(store: string, key: string, value: unknown): Promise<unknown>;
  delete(store: string, key: string): Promise<unknown>;
}

export type UpgradeTransaction = IDBPTransaction<unknown, string[], 'versionchange'>;

export interface Migration {
  /** Adds stores and indexes, which a backup has no need of. */
  changeSchema?(transaction: UpgradeTransaction): void;
  /** The stores to drop once the records have been rewritten. */
  drops?: string[];
  /**
   * Rewrites records, and leaves alone any that it cannot read. It may await nothing but `records`,
   * because the browser ends a transaction that is idle. Pages and wrappers inside records have
   * versions of their own, and are upgraded when they are read.
   */
  rewrite?(records: Records): Promise<void>;
}

export function recordsInDatabase(transaction: UpgradeTransaction): Records {
  return {
    async entries(name) {
      const store = transaction.objectStore(name);
      const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
      return keys.flatMap((key, index): [string, unknown][] =>
        typeof key === 'string' ? [[key, values[index]]] : [],
      );
    },
    put: (name, key, value) => transaction.objectStore(name).put(value, key),
    delete: (name, key) => transaction.objectStore(name).delete(key),
  };
}

export type Contents = Map<string, Map<string, unknown>>;

export function recordsInMemory(contents: Contents): Records {
  return {
    entries: async (name) => [...(contents.get(name) ?? [])],
    put: async (name, key, value) => contents.set(name, (contents.get(name) ?? new Map()).set(key, value)),
    delete: async (name, key) => contents.get(name)?.delete(key),
  };
}
