// The whole comparison of two pages: lines, records, and what to tell the user.
import { maxBy } from '../iterables.ts';
import type { Page } from '../page/page.ts';
import { analyse } from '../regions/auto/auto.ts';
import type { Table } from '../tables/table.ts';
import { tabulate } from '../tables/tabulate.ts';
import { runToCompletion } from '../task.ts';
import { applyWrapper } from '../wrappers/extract.ts';
import { tableOf } from '../wrappers/rows.ts';
import type { Wrapper } from '../wrappers/wrapper.ts';
import type { Change, NoiseOverrides } from './change.ts';
import { compare } from './compare.ts';
import { getOutline } from '../page/outline.ts';
import { compareRecords, type RecordChanges } from './records.ts';
import { summarise, type Summary } from './summary.ts';

export interface DiffOptions {
  /** Versions before the old one, oldest first. They show what only rotates. */
  history?: readonly Page[];
  /** Gives the records. Without one, the page's main list does. */
  wrapper?: Wrapper;
}

export interface Difference {
  /** Whether anything real changed. */
  alert: boolean;
  changes: Change[];
  /** Where the page has records, and something real changed. */
  records: RecordChanges | undefined;
  summary: Summary;
}

export function diff(before: Page, after: Page, options: DiffOptions = {}): Difference {
  return diffWith(before, after, options, {});
}

export function diffWith(
  before: Page,
  after: Page,
  { history = [], wrapper }: DiffOptions,
  overrulings: NoiseOverrides,
): Difference {
  const changes = compare(getOutline(before), getOutline(after), {
    history: history.map((page) => getOutline(page)),
    overrulings,
  });
  const real = changes.filter(({ noise }) => !noise);
  const records = real.length > 0 ? withoutNoise(recordChanges(before, after, wrapper), real) : undefined;
  return { alert: real.length > 0, changes, records, summary: summarise(changes, records) };
}

export function recordChanges(
  before: Page,
  after: Page,
  wrapper: Wrapper | undefined,
): RecordChanges | undefined {
  const [wrappedBefore, wrappedAfter] = [before, after].map(
    (page) => wrapper && tableOf(page, applyWrapper(wrapper, page), wrapper.fields),
  );
  if (wrappedBefore?.rowCount && wrappedAfter?.rowCount) return compareRecords(wrappedBefore, wrappedAfter);
  const [table] = tablesOf(after, 1);
  if (!table) return undefined;
  const shared = (other: Table): number =>
    other.columns.filter(({ key }) => table.columns.some((column) => column.key === key)).length;
  const old = maxBy(tablesOf(before, 3), shared);
  return old && shared(old) * 2 >= table.columns.length ? compareRecords(old, table) : undefined;
}

export function tablesOf(page: Page, count: number): Table[] {
  return runToCompletion(analyse(page))
    .regions.filter(({ kind }) => kind === 'data')
    .slice(0, count)
    .map(({ records }) => runToCompletion(tabulate(page, records)).table);
}

/** Keeps what the lines bear out, so that records agree with the verdicts on noise, the user's among them. */
export function withoutNoise(
  records: RecordChanges | undefined,
  real: readonly Change[],
): RecordChanges | undefined {
  if (!records) return undefined;
  const wordsOn = (side: 'before' | 'after'): Set<string> =>
    new Set(
      real.flatMap((change) => [...(change[side].match(/[\p{L}\p{N}]+/gu) ?? []), change.link?.[side] ?? '']),
    );
  const words = { before: wordsOn('before'), after: wordsOn('after') };
  const isBorneOut = (text: string, side: 'before' | 'after'): boolean =>
    text !== '' &&
    (words[side].has(text) || (text.match(/[\p{L}\p{N}]+/gu) ?? []).every((word) => words[side].has(word)));
  return {
    added: records.added.filter(({ title }) => isBorneOut(title, 'after')),
    removed: records.removed.filter(({ title }) => isBorneOut(title, 'before')),
    changed: records.changed
      .map((record) => ({
        ...record,
        changes: record.changes.filter(
          (change) => isBorneOut(change.after, 'after') || isBorneOut(change.before, 'before'),
        ),
      }))
      .filter(({ changes }) => changes.length > 0),
  };
}
