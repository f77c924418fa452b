// Collected tables and their runs. Only the background worker writes them.

import * as v from 'valibot';
import { type Plan, PlanSchema } from '../../core/collecting/plan.ts';
import { type Batch, BatchSchema, ProgressSchema } from '../../core/collecting/progress.ts';
import { checked } from '../../core/json.ts';
import { database } from './database.ts';

export const CollectionSchema = v.object({
  id: v.string(),
  title: v.string(),
  /** The first of its addresses. */
  url: v.string(),
  /** `halted` waits for the user to do something, and `unpermitted` for the browser's permission. */
  status: v.picklist(['unpermitted', 'running', 'paused', 'halted', 'stopped', 'done']),
  /** Why it has halted, and at which address. */
  halt: v.optional(v.object({ reason: v.string(), url: v.string(), isFailure: v.boolean() })),
  /** Counts from 0. The batches of this run and of the one before are kept. */
  run: v.number(),
  startedAt: v.number(),
  progress: ProgressSchema,
  previous: v.optional(v.object({ startedAt: v.number(), isWhole: v.boolean() })),
  /** Whether failed pages are to be tried again before it goes on. */
  retries: v.boolean(),
  /** Whether its wrappers were repaired for this run. */
  isRepaired: v.optional(v.boolean()),
  /** What the user saw, until the first fetch has shown whether it needs a tab. */
  expected: v.optional(v.array(v.array(v.string()))),
});

export type Collection = v.InferOutput<typeof CollectionSchema>;

/** Tells the open views that a collection has changed. */
export const collectionNews = new BroadcastChannel('collections');

/** Newest first. */
export async function listCollections(): Promise<Collection[]> {
  return checked(v.array(CollectionSchema), await (await database()).getAll('collections')).toSorted(
    (a, b) => b.startedAt - a.startedAt,
  );
}

export async function readCollection(id: string): Promise<Collection | undefined> {
  return checked(v.optional(CollectionSchema), await (await database()).get('collections', id));
}

export async function readPlan(id: string): Promise<Plan> {
  return checked(PlanSchema, await (await database()).get('plans', id));
}

/** Keys are texts, so numbers are padded to sort as numbers do. */
export function batchKey(id: string, run: number, { page, row }: Pick<Batch, 'page' | 'row'>): string {
  return [id, ...[run, page, row].map((number) => String(number).padStart(9, '0'))].join('/');
}

/** The batches of a collection's runs from `first` to `last`. */
export function batchRange(id: string, first: number, last: number): IDBKeyRange {
  const start = { page: 0, row: 0 };
  return IDBKeyRange.bound(batchKey(id, first, start), batchKey(id, last + 1, start), false, true);
}

/** In order. */
export async function readBatches(id: string, run: number): Promise<Batch[]> {
  return checked(v.array(BatchSchema), await (await database()).getAll('batches', batchRange(id, run, run)));
}
