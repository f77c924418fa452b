// Watches. Only the background worker changes them.
import * as v from 'valibot';
import { parseWithSchema } from '../../core/json.ts';
import { isWebAddress } from '../../core/page/addresses.ts';
import { StateSchema } from '../../jobs/watching/check.ts';
import { ConditionSchema } from '../../jobs/watching/conditions.ts';
import { MAX_WATCHED_PAGES, ScheduleSchema } from '../../jobs/watching/schedule.ts';
import { StoredSubjectSchema, subjectOf } from '../../jobs/watching/stored-subject.ts';
import { RecordStore } from './records.ts';

export const AddressSchema = v.pipe(v.string(), v.check(isWebAddress, 'It is not an http(s) address.'));

/** What the user decides about a watch. */
export const TermsSchema = v.object({
  title: v.string(),
  conditions: v.array(ConditionSchema),
  schedule: ScheduleSchema,
  /** Whether a page that loads only while it is in view may be opened in a window of its own. */
  allowsWindow: v.boolean(),
});

export const NewWatchSchema = v.object({
  ...TermsSchema.entries,
  id: v.string(),
  url: AddressSchema,
  subject: StoredSubjectSchema,
  /** How many of a listing's pages it covers, if more than one. */
  pages: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MAX_WATCHED_PAGES))),
  /** Whether it reads the own page of each new record. */
  wantsDetails: v.optional(v.boolean()),
  /** Some of what the user saw, by which the first check finds a way of loading the page that shows the same. */
  expected: v.array(v.string()),
});

const WatchSchema = v.object({
  ...NewWatchSchema.entries,
  /** Unset until the first check has chosen. */
  method: v.optional(v.picklist(['fetch', 'tab', 'window'])),
  /** No fresh load shows what the user saw. */
  differs: v.boolean(),
  isPaused: v.boolean(),
  /** When it is next checked. A watch that is paused or lacks site access has none, and so is not in that index. */
  due: v.optional(v.number()),
  state: StateSchema,
  /** Of its baseline, as a snapshot's. */
  baselineKey: v.optional(v.string()),
});

/** Gzipped Pages, oldest first. */
export const BaselinesSchema = v.array(v.instance(ArrayBuffer));

export type Terms = v.InferOutput<typeof TermsSchema>;
export type NewWatch = v.InferOutput<typeof NewWatchSchema>;
export type Watch = v.InferOutput<typeof WatchSchema>;

export const watches = new RecordStore<Watch>('watches', {
  parse(record) {
    const watch = parseWithSchema(WatchSchema, record);
    subjectOf(watch);
    return watch;
  },
  keyOf: ({ id }) => id,
});
