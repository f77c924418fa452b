// One watch's state on disk: a single versioned file, so that a check's result and its events are written together.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import * as v from 'valibot';
import { InputError } from '../../core/errors.ts';
import { parseWithSchema } from '../../core/json.ts';
import { serializePage } from '../../core/page/json.ts';
import type { Page } from '../../core/page/page.ts';
import { parsePage } from '../../core/page/schema.ts';
import { headerOf, NewerReleaseError, type StoredFormat, upgrade } from '../../core/stored-format.ts';
import { FIRST_STATE, StateSchema } from '../../jobs/watching/check.ts';
import { StoredSubjectSchema, subjectOf } from '../../jobs/watching/stored-subject.ts';
import { replaceFile } from '../atomic-file.ts';
import { readJsonFile } from '../files.ts';
import { FindingSchema } from './findings.ts';

const FORMAT: StoredFormat = { id: 'gleaner-watch', name: 'watch state', upgrades: [] };

const MessageSchema = v.object({
  id: v.string(),
  kind: v.picklist(['alert', 'notice']),
  title: v.string(),
  url: v.string(),
  at: v.number(),
  headline: v.string(),
  details: v.array(v.string()),
});

const FileSchema = v.object({
  url: v.string(),
  state: StateSchema,
  /** The server asked not to be checked again before this. */
  notBefore: v.optional(v.number(), 0),
  /** Messages that have not arrived yet, each with a hash of its webhook's address, which is a secret. */
  outbox: v.array(v.object({ webhook: v.string(), message: MessageSchema })),
  /** Webhooks, by that hash, that have asked not to be sent anything for a while. */
  webhookWaits: v.optional(v.array(v.object({ webhook: v.string(), since: v.number(), until: v.number() }))),
  /** Alerts and notices that have not reached standard output yet, oldest first. */
  unprinted: v.optional(v.array(FindingSchema)),
  /** The wrapper as the watch has kept it up, and a hash of the file that it began as. */
  kept: v.optional(v.object({ origin: v.string(), subject: StoredSubjectSchema })),
  /** Gzipped Pages in base64, oldest first. */
  baselines: v.array(v.string()),
});

export type WatchFile = v.InferOutput<typeof FileSchema>;

export function shortHash(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 12);
}

/** Watches that differ in anything that `identity` holds can share a folder. */
export function statePath(folder: string, url: string, identity: unknown): string {
  return join(folder, `${new URL(url).hostname.replace(/[^\w.-]/g, '_')}-${shortHash([url, identity])}.json`);
}

export async function readState(path: string, url: string): Promise<{ file: WatchFile; pages: Page[] }> {
  if (!existsSync(path))
    return { file: { url, state: FIRST_STATE, notBefore: 0, outbox: [], baselines: [] }, pages: [] };
  return readJsonFile(path, (json) => {
    const file = parseWithSchema(FileSchema, upgrade(FORMAT, json));
    if (file.kept) subjectOf(file.kept);
    return { file, pages: file.baselines.map(unpack) };
  });
}

export function writeState(path: string, file: WatchFile): Promise<void> {
  return replaceFile(path, `${JSON.stringify({ ...headerOf(FORMAT), ...file }, undefined, 2)}\n`);
}

export function pack(page: Page): string {
  return gzipSync(serializePage(page)).toString('base64');
}

function unpack(packed: string): Page {
  try {
    return parsePage(JSON.parse(gunzipSync(Buffer.from(packed, 'base64')).toString()));
  } catch (error) {
    if (error instanceof NewerReleaseError) throw error;
    throw new InputError('A saved page in it is damaged. Delete the file to start the watch afresh.');
  }
}
