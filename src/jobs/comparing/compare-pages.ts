// Compares the pages that a watch has just read with those that it read before.

import type { NoiseOverrides } from '../../core/changes/model/change.ts';
import type { ShownRecord } from '../../core/changes/records.ts';
import { saysEmpty } from '../../core/wrappers/verification/error-pages.ts';
import type { Baseline } from '../model/baseline.ts';
import type { Job } from '../model/job.ts';
import { findLoadError, LoadError } from '../model/load-error.ts';
import { type Observation, observe, type PageObservation } from '../model/observation.ts';
import type { Comparison } from '../model/ports.ts';
import { findDifferences } from './differences.ts';
import { findConditionError, hasChanges, judgeChanges, type RunOutcome } from './outcome.ts';
import { describeRepair, keepReadable, updateProfile, verifyOrRepair, withoutRedesign } from './redesign.ts';

/** By link, the fields that a record's own page adds to it. */
export type NewDetails = ReadonlyMap<string, Record<string, string>>;

export interface PageHistory {
  /** The good pages so far, oldest first. */
  baselines: readonly Baseline[];
  overrides?: NoiseOverrides;
}

export async function comparePages(
  job: Job,
  fresh: Baseline,
  { baselines, overrides = {} }: PageHistory,
  now: number,
  readDetails?: (added: readonly ShownRecord[]) => Promise<NewDetails>,
): Promise<RunOutcome> {
  const readable = keepReadable(job.reading, baselines);
  const last = readable.at(-1);
  const verified = findErrorPage(fresh, job.source.urls[0], last) ?? verifyOrRepair(job.reading, fresh.pages);
  if (verified instanceof LoadError) return verified;
  const { reading, repaired } = verified;
  const [before, after] = [last && observe(job.reading, last), observe(reading, fresh)];
  if (!after) return new LoadError('mismatch', 'The watched part is not on the page.');
  // Once a watch has worked, a missing price is an item that is not for sale just now.
  const error = before ? findLostList(before, after) : findConditionError(job.conditions, after);
  if (error) return error;

  const history = readable.slice(0, -1).flatMap((earlier) => observe(job.reading, earlier) ?? []);
  const all = before ? findDifferences(before, after, history, overrides) : { changes: [] };
  const found = await addDetails(before && repaired ? withoutRedesign(all, before, after) : all, readDetails);
  const judged = judgeChanges(job, before, after, { ...found, outline: after.outline }, now);
  const isNews = hasChanges(found);
  return {
    ...judged,
    events: repaired ? [describeRepair(reading, repaired), ...judged.events] : judged.events,
    isRepaired: repaired !== undefined,
    baseline: { baseline: fresh, isNews: isNews || repaired !== undefined, usable: baselines.length },
    reading: !repaired && (isNews || !last) ? updateProfile(reading, fresh.pages) : reading,
  };
}

/** A listing's later pages may shrink to almost nothing, so they are not held against the baseline. */
function findErrorPage(
  { pages: [first, ...others] }: Baseline,
  url: string,
  last: Baseline | undefined,
): LoadError | undefined {
  const usual = others.length > 0 ? findLoadError(first)?.message : undefined;
  return (
    findLoadError(first, { url, baseline: last?.pages[0] }) ??
    others.map((page) => findLoadError(page)).find((error) => error && error.message !== usual)
  );
}

/** Verification cannot know that this page had a list a moment ago. */
function findLostList(before: Observation, after: PageObservation): LoadError | undefined {
  const isLost =
    after.kind === 'records' && after.table()?.rowCount === 0 && (before.table()?.rowCount ?? 0) > 0;
  return isLost && !saysEmpty(after.outline.page)
    ? new LoadError('empty', 'The page came without its list.')
    : undefined;
}

async function addDetails(
  found: Comparison,
  readDetails: Parameters<typeof comparePages>[4],
): Promise<Comparison> {
  const { records } = found;
  if (!readDetails || !records?.added.length) return found;
  const details = await readDetails(records.added);
  return {
    ...found,
    records: {
      ...records,
      added: records.added.map((record) => ({ ...record, details: details.get(record.link ?? '') })),
    },
  };
}
