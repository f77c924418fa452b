// Everything that Gleaner stores, as one versioned file.
import * as v from 'valibot';
import { PlanSchema } from '../../core/collecting/plan.ts';
import { BatchSchema } from '../../core/collecting/progress.ts';
import { InputError, messageOf } from '../../core/errors.ts';
import { checked, checkFormat, parseJson } from '../../core/json.ts';
import { parsePage } from '../../core/page/schema.ts';
import { subjectOf } from '../../core/watching/stored-subject.ts';
import { CollectionSchema } from './collections.ts';
import { digest, gunzip } from './compression.ts';
import { database, type StoreName, STORES } from './database.ts';
import { LayoutSchema } from './layouts.ts';
import { HistorySchema } from './versions.ts';
import { AlertSchema, BaselinesSchema, WatchSchema, WebhookSchema } from './watches.ts';
import { DraftSchema, savedFromRecord } from './wrappers.ts';

const FORMAT = 'gleaner-backup';
const VERSION = 1;

const FileSchema = v.object({
  checksum: v.string(),
  stores: v.record(v.picklist(STORES), v.array(v.tuple([v.string(), v.unknown()]))),
});

/** The stores whose values are gzipped pages, or lists of them, and are written in base64. */
const BINARY: readonly StoreName[] = ['examplePages', 'snapshots', 'baselines'];

async function checkPage(bytes: unknown): Promise<void> {
  parsePage(JSON.parse(await gunzip(checked(v.instance(ArrayBuffer), bytes))));
}

const CHECKS: Record<StoreName, (value: unknown) => unknown> = {
  // A setting that makes no sense falls back to its default, and a site is all in its key.
  settings: () => undefined,
  sites: () => undefined,
  layouts: (value) => checked(LayoutSchema, value),
  wrappers: savedFromRecord,
  drafts: (value) => checked(DraftSchema, value),
  examplePages: checkPage,
  histories: (value) => checked(HistorySchema, value),
  snapshots: checkPage,
  watches: (value) => subjectOf(checked(WatchSchema, value)),
  baselines: (value) => Promise.all(checked(BaselinesSchema, value).map(checkPage)),
  alerts: (value) => checked(AlertSchema, value),
  webhooks: (value) => checked(WebhookSchema, value),
  collections: (value) => checked(CollectionSchema, value),
  plans: (value) => checked(PlanSchema, value),
  batches: (value) => checked(BatchSchema, value),
};

function encode(value: unknown): unknown {
  if (!(value instanceof ArrayBuffer)) return Array.isArray(value) ? value.map(encode) : value;
  return btoa(Array.from(new Uint8Array(value), (byte) => String.fromCharCode(byte)).join(''));
}

function decode(value: unknown): unknown {
  if (typeof value !== 'string') return Array.isArray(value) ? value.map(decode) : value;
  return Uint8Array.from(atob(value), (character) => character.charCodeAt(0)).buffer;
}

/** A webhook's address lets anyone post to it, so those go along only if asked for. */
export async function makeBackup(withWebhooks: boolean): Promise<string> {
  const transaction = (await database()).transaction(STORES);
  const read = await Promise.all(
    STORES.filter((name) => withWebhooks || name !== 'webhooks').map(async (name) => {
      const store = transaction.objectStore(name);
      const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
      return { name, keys, values };
    }),
  );
  const stores = Object.fromEntries(
    read.map(({ name, keys, values }) => [
      name,
      keys.map((key, index) => [key, BINARY.includes(name) ? encode(values[index]) : values[index]]),
    ]),
  );
  return JSON.stringify({
    format: FORMAT,
    version: VERSION,
    checksum: await digest(JSON.stringify(stores)),
    stores,
  });
}

/** Adds a backup's contents to what is here, all or nothing. What both have is taken from the backup. */
export async function restoreBackup(content: Uint8Array | string): Promise<void> {
  const json = parseJson(content);
  checkFormat(json, FORMAT, VERSION, 'backup');
  const { checksum, stores } = checked(FileSchema, json);
  if (checksum !== (await digest(JSON.stringify(stores))))
    throw new InputError('The backup is damaged: its checksum does not match. Nothing was changed.');
  const entries = STORES.flatMap((name) =>
    (stores[name] ?? []).map(([key, value]) => ({ name, key, value })),
  );
  for (const entry of entries) {
    try {
      if (BINARY.includes(entry.name)) entry.value = decode(entry.value);
      await CHECKS[entry.name](entry.value);
    } catch (error) {
      throw new InputError(
        `The backup is damaged in its ${entry.name}: ${messageOf(error)} Nothing was changed.`,
      );
    }
  }
  const transaction = (await database()).transaction(STORES, 'readwrite');
  await Promise.all([
    ...entries.map(({ name, key, value }) => transaction.objectStore(name).put(value, key)),
    transaction.done,
  ]);
}
