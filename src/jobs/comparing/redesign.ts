// Keeps a job's wrappers working: verifies them on fresh pages, and repairs them when that is sure.

import type { RecordChanges } from '../../core/changes/records.ts';
import type { Page } from '../../core/page/page.ts';
import { normalizeText } from '../../core/page/text.ts';
import { readAmount } from '../../core/values/amounts.ts';
import type { Wrapper } from '../../core/wrappers/model/wrapper.ts';
import { repair } from '../../core/wrappers/repair/repair.ts';
import { extendProfile } from '../../core/wrappers/verification/profile/profiling.ts';
import { verify } from '../../core/wrappers/verification/verify.ts';
import type { JobEvent } from '../model/alert.ts';
import type { Baseline } from '../model/baseline.ts';
import { LoadError } from '../model/load-error.ts';
import { listTexts, type Observation } from '../model/observation.ts';
import type { Comparison } from '../model/ports.ts';
import { type JobReading, withRepair } from '../model/reading.ts';

export interface WrapperRepair {
  wrapper: Wrapper;
  /** The names of the fields that got new rules. */
  fields: string[];
}

export function tryRepair(wrapper: Wrapper, pages: readonly Page[]): WrapperRepair | undefined {
  const result = repair(wrapper, pages);
  return result.status === 'repaired'
    ? { wrapper: result.wrapper, fields: result.fields.map((path) => path[path.length - 1]) }
    : undefined;
}

/** More reasons than this are a list of every field, and say no more. */
const MAX_REASONS = 3;

/** Returns the reading to go on with, and the names of any fields that were repaired. */
export function verifyOrRepair(
  reading: JobReading,
  pages: readonly Page[],
): { reading: JobReading; repaired?: string[] } | LoadError {
  if (reading.kind === 'page') return { reading };
  const reasons = pages.map((page) => verify(reading.wrapper, page).reasons).find(({ length }) => length > 0);
  if (!reasons) return { reading };
  const repaired = reading.isFixed ? undefined : tryRepair(reading.wrapper, pages);
  if (!repaired)
    return new LoadError(
      'mismatch',
      reasons
        .slice(0, MAX_REASONS)
        .join(' ')
        .replace(/^part /, 'The watched part '),
    );
  return { reading: withRepair(reading, { wrapper: repaired.wrapper }), repaired: repaired.fields };
}

export function describeRepair({ kind }: JobReading, fields: readonly string[]): JobEvent {
  const what = kind === 'part' ? 'the watched part' : fields.join(', ');
  return {
    kind: 'notice',
    headline: 'Repaired after a redesign',
    details: [`The site has changed, and Gleaner found ${what} again.`],
  };
}

/** Call it after a healthy check, so that the profile follows the data. */
export function updateProfile(reading: JobReading, pages: readonly Page[]): JobReading {
  return reading.kind === 'page' ? reading : { ...reading, wrapper: extendProfile(reading.wrapper, pages) };
}

/** Returns the baselines up to the last one that the wrapper can read: an undone repair leaves later ones that it cannot. */
export function keepReadable(reading: JobReading, baselines: readonly Baseline[]): readonly Baseline[] {
  if (reading.kind === 'page' || reading.isFixed === undefined) return baselines;
  return baselines.slice(
    0,
    1 + baselines.findLastIndex(({ pages }) => verify(reading.wrapper, pages[0]).healthy),
  );
}

function isSameValue(a: string, b: string): boolean {
  const [left, right] = [a, b].map((text) => readAmount(text, '.')?.value);
  return normalizeText(a) === normalizeText(b) || (left !== undefined && left === right);
}

/** What is left of the differences across a redesign, once the ways of writing and linking that came with it are set aside. */
export function withoutRedesign(
  { changes, records }: Comparison,
  before: Observation,
  after: Observation,
): Comparison {
  if (!records)
    return isSameValue(listTexts(before).join(' '), listTexts(after).join(' '))
      ? { changes: [], records }
      : { changes, records };
  const links = new Set(
    after
      .table()
      ?.columns.filter(({ kind }) => kind === 'link')
      .map(({ name }) => name),
  );
  const changed = records.changed
    .map((record) => ({
      ...record,
      changes: record.changes.filter(
        (change) => !links.has(change.field) && !isSameValue(change.before, change.after),
      ),
    }))
    .filter((record) => record.changes.length > 0);
  const kept: RecordChanges = { ...records, changed };
  const values = [
    ...[...kept.added, ...kept.removed].flatMap(({ fields }) => Object.values(fields)),
    ...changed.flatMap((record) => record.changes.map((change) => change.after)),
  ].filter(Boolean);
  return {
    records: kept,
    changes: changes.filter((change) =>
      values.some((value) => (change.after || change.before).includes(value)),
    ),
  };
}
