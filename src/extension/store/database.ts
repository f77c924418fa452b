// All that Gleaner stores. A change to the schema is a new step in `MIGRATIONS`; released steps never change.
import { type DBSchema, type IDBPDatabase, type IDBPObjectStore, openDB, type StoreNames } from 'idb';

/** Values are typed as unknown, so that whatever is read has to pass its schema first. */
interface Schema extends DBSchema {
  settings: { key: string; value: unknown };
  layouts: { key: string; value: unknown };
  wrappers: { key: string; value: unknown };
  /** By site. */
  drafts: { key: string; value: unknown };
  examplePages: { key: string; value: unknown };
  /** By match pattern. */
  sites: { key: string; value: unknown };
  /** By a page's identity. */
  histories: { key: string; value: unknown };
  snapshots: { key: string; value: unknown };
  watches: { key: string; value: unknown; indexes: { due: number } };
  /** By watch. */
  baselines: { key: string; value: unknown };
  alerts: { key: string; value: unknown; indexes: { due: number; at: number; unread: number } };
  webhooks: { key: string; value: unknown };
  collections: { key: string; value: unknown };
  /** By collection. */
  plans: { key: string; value: unknown };
  /** By collection, run and place. */
  batches: { key: string; value: unknown };
}

export type StoreName = StoreNames<Schema>;

export const STORES: StoreName[] = [
  'settings',
  'layouts',
  'wrappers',
  'drafts',
  'examplePages',
  'sites',
  'histories',
  'snapshots',
  'watches',
  'baselines',
  'alerts',
  'webhooks',
  'collections',
  'plans',
  'batches',
];

export type Database = IDBPDatabase<Schema>;

/** A transaction that may write to at least these stores. */
export interface Transaction<Names extends StoreNames<Schema>[]> {
  objectStore<Name extends Names[number]>(
    name: Name,
  ): Pick<IDBPObjectStore<Schema, Names, Name, 'readwrite'>, 'get' | 'getAll' | 'put' | 'delete'>;
}

/** The step at index n leads from version n to n + 1. */
const MIGRATIONS: ((database: Database) => void)[] = [
  (database) => {
    for (const name of [
      'settings',
      'layouts',
      'wrappers',
      'drafts',
      'examplePages',
      'sites',
      'histories',
      'snapshots',
      'baselines',
      'webhooks',
      'collections',
      'plans',
      'batches',
    ] as const)
      database.createObjectStore(name);
    database.createObjectStore('watches').createIndex('due', 'due');
    const alerts = database.createObjectStore('alerts');
    for (const name of ['due', 'at', 'unread'] as const) alerts.createIndex(name, name);
  },
];

let opening: Promise<Database> | undefined;

export function database(): Promise<Database> {
  const forget = (): void => void (opening = undefined);
  opening ??= openDB<Schema>('gleaner', MIGRATIONS.length, {
    upgrade: (upgraded, version) => MIGRATIONS.slice(version).forEach((migrate) => migrate(upgraded)),
    // A newer release is waiting to migrate.
    blocking: () => void opening?.then((open) => open.close()).finally(forget),
    terminated: forget,
  });
  opening.catch(forget);
  return opening;
}
