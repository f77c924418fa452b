// Collected tables and their runs. Only the background worker writes them.

import * as v from 'valibot';
import { RunSummarySchema, type RunSummary, supersedes } from '../../jobs/collecting/earlier-runs.ts';
import { type Plan, PlanSchema, planToJson } from '../../jobs/collecting/plan.ts';
import { type Batch, BatchSchema, ProgressSchema } from '../../jobs/collecting/progress.ts';
import { InputError } from '../../core/errors.ts';
import { parseWithSchema } from '../../core/json.ts';
import { database, type Transaction } from './database.ts';
import { RecordStore } from './records.ts';
import { keysUnder, type StoreName } from './stores.ts';
import { AddressSchema } from './watches.ts';

const CollectionSchema = v.object({
  id: v.string(),
  title: v.string(),
  /** The first of its addresses. */
  url: AddressSchema,
  /** `halted` waits for the user to do something, and `unpermitted` for the browser's permission. */
  status: v.picklist(['unpermitted', 'running', 'paused', 'halted', 'stopped', 'done']),
  /** Why it has halted, and at which address. */
  halt: v.optional(v.object({ reason: v.string(), url: v.string(), isFailure: v.boolean() })),
  /** The number of the latest run, counting from 0. */
  run: v.number(),
  startedAt: v.number(),
  progress: ProgressSchema,
  /** The past runs whose batches are kept, oldest first. */
  earlier: v.array(RunSummarySchema),
  /** Whether failed pages are to be tried again before it goes on. */
  retries: v.boolean(),
  /** Whether its wrappers were repaired for this run. */
  isRepaired: v.optional(v.boolean()),
  /** Its plan as it was before that repair. */
  unrepairedPlan: v.optional(v.unknown()),
  /** Whether the user has undone a repair, so that the next run makes none. */
  skipsRepair: v.optional(v.boolean()),
  /** What the user saw, until the first fetch has shown whether it needs a tab. */
  expected: v.optional(v.array(v.array(v.string()))),
});

export type Collection = v.InferOutput<typeof CollectionSchema>;

export const collections = new RecordStore<Collection>('collections', {
  parse: (record) => parseWithSchema(CollectionSchema, record),
  keyOf: ({ id }) => id,
});

export const plans = new RecordStore<Plan>('plans', {
  parse: (record) => parseWithSchema(PlanSchema, record),
  serialise: planToJson,
});

export const batches = new RecordStore<Batch>('batches', {
  parse: (record) => parseWithSchema(BatchSchema, record),
});

export async function readPlan(id: string): Promise<Plan> {
  const plan = await plans.get(id);
  if (!plan)
    throw new InputError("This collection's settings cannot be read. The top of the dashboard says why.");
  return plan;
}

/** A run that left its listing early has a note that says why, which counts as a problem. */
export function summariseLatestRun({ run, startedAt, status, progress }: Collection): RunSummary {
  const { rows, problems, note } = progress;
  return {
    run,
    startedAt,
    isFinished: status === 'done',
    rows,
    problems: problems + Number(note !== undefined),
  };
}

/** The best earlier run, unless the latest is at least as good. */
export function findBetterRun(collection: Collection): RunSummary | undefined {
  const latest = summariseLatestRun(collection);
  return collection.earlier.find((run) => !supersedes(latest, run));
}

/** Keys are texts, so numbers are padded to sort as numbers do. */
function keyOf(id: string, ...numbers: number[]): string {
  return [id, ...numbers.map((number) => String(number).padStart(9, '0'))].join('/');
}

export function batchKey(id: string, run: number, { page, row }: Pick<Batch, 'page' | 'row'>): string {
  return keyOf(id, run, page, row);
}

export function batchRange(id: string, run: number): IDBKeyRange {
  return keysUnder(keyOf(id, run));
}

/** In order. A damaged batch becomes a problem of the run, so that its rows are not missing in silence. */
export async function readBatches(id: string, run: number): Promise<Batch[]> {
  const problem = 'Some rows are damaged in storage. Run it again to get them.';
  const damaged: Batch = { page: 0, row: 0, source: '', records: [], marks: [], problem };
  const records = await (await database()).getAll('batches', batchRange(id, run));
  return v.parse(v.array(v.fallback(BatchSchema, damaged)), records);
}

export const COLLECTION_STORES: StoreName[] = ['collections', 'plans', 'batches'];

export async function deleteCollection(transaction: Transaction, id: string): Promise<void> {
  await transaction.objectStore('collections').delete(id);
  await transaction.objectStore('plans').delete(id);
  await transaction.objectStore('batches').delete(keysUnder(id));
}
