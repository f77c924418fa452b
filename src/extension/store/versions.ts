// The saved versions of pages. Equal versions share one snapshot, which is a gzipped Page.
import * as v from 'valibot';
import { identityOf, targetOf } from '../../core/changes/addresses.ts';
import { outlineOf } from '../../core/changes/outline.ts';
import { InputError } from '../../core/errors.ts';
import { checked } from '../../core/json.ts';
import { linkOf } from '../../core/page/addresses.ts';
import { pageAsJson } from '../../core/page/json.ts';
import type { Page } from '../../core/page/page.ts';
import { parsePage } from '../../core/page/schema.ts';
import { digest, gunzip, gzip } from './compression.ts';
import { database, type Transaction } from './database.ts';

const VersionSchema = v.object({
  /** Of its snapshot. */
  key: v.string(),
  /** When it was first saved, in milliseconds since 1970. */
  at: v.number(),
  bytes: v.number(),
  source: v.picklist(['live', 'html']),
  isPinned: v.boolean(),
});

export const HistorySchema = v.object({
  /** The page's identity. */
  url: v.string(),
  title: v.string(),
  /** Oldest first. */
  versions: v.array(VersionSchema),
  /** The snapshot that changes are counted from. */
  seen: v.optional(v.string()),
  /** The one that the user has looked at since. It becomes `seen` once they have left the page. */
  lookedAt: v.optional(v.string()),
  /** How many real changes the latest visit showed. */
  changeCount: v.optional(v.number()),
  overrulings: v.record(v.string(), v.picklist(['ignore', 'always'])),
});

export type Version = v.InferOutput<typeof VersionSchema>;
export type History = v.InferOutput<typeof HistorySchema>;

export interface Snapshot {
  key: string;
  bytes: ArrayBuffer;
  page: Page;
}

/** Its key follows the text and where the links lead, so that a new token or class makes no new version. */
export async function snapshotOf(page: Page): Promise<Snapshot> {
  const lines = outlineOf(page).lines.map(({ text, links }) =>
    [text, ...links.map((id) => targetOf(linkOf(page, id)))].join(' '),
  );
  const key = await digest([identityOf(page.url), page.source, ...lines].join('\n'));
  return { key, bytes: await gzip(pageAsJson(page)), page };
}

export async function readSnapshot(key: string): Promise<Page> {
  const stored = await (await database()).get('snapshots', key);
  if (!(stored instanceof ArrayBuffer)) throw new InputError('That version is no longer stored.');
  return parsePage(JSON.parse(await gunzip(stored)));
}

export async function readHistory(url: string): Promise<History | undefined> {
  const record = await (await database()).get('histories', identityOf(url));
  return record === undefined ? undefined : checked(HistorySchema, record);
}

export async function listHistories(): Promise<History[]> {
  return (await (await database()).getAll('histories')).map((record) => checked(HistorySchema, record));
}

export type VersionStores = Transaction<['histories', 'snapshots']>;

/** Changes a history in one transaction, adding a snapshot and dropping those that it no longer lists. */
export async function changeHistory(
  url: string,
  change: (history: History) => History,
  snapshot?: Snapshot,
): Promise<History> {
  const transaction = (await database()).transaction(['histories', 'snapshots'], 'readwrite');
  const [history] = await Promise.all([
    changeHistoryIn(transaction, url, change, snapshot),
    transaction.done,
  ]);
  return history;
}

export async function changeHistoryIn(
  transaction: VersionStores,
  address: string,
  change: (history: History) => History,
  snapshot?: Snapshot,
): Promise<History> {
  const url = identityOf(address);
  const [histories, snapshots] = [transaction.objectStore('histories'), transaction.objectStore('snapshots')];
  const record = await histories.get(url);
  const old =
    record === undefined ? { url, title: '', versions: [], overrulings: {} } : checked(HistorySchema, record);
  const history = change(snapshot ? withVersion(old, snapshot) : old);
  const kept = new Set(history.versions.map(({ key }) => key));
  if (snapshot && kept.has(snapshot.key) && !old.versions.some(({ key }) => key === snapshot.key))
    await snapshots.put(snapshot.bytes, snapshot.key);
  await Promise.all(old.versions.filter(({ key }) => !kept.has(key)).map(({ key }) => snapshots.delete(key)));
  await (kept.size > 0 ? histories.put(history, url) : histories.delete(url));
  return history;
}

function withVersion(history: History, { key, bytes, page }: Snapshot): History {
  const isLatest = history.versions.findLast(({ source }) => source === page.source)?.key === key;
  const version = { key, at: Date.now(), bytes: bytes.byteLength, source: page.source, isPinned: false };
  return {
    ...history,
    title: page.title,
    versions: isLatest ? history.versions : [...history.versions, version],
  };
}

export function forget(url: string): Promise<History> {
  return changeHistory(url, (history) => ({ ...history, versions: [] }));
}
