// What a watch looks at: the whole page, one part of it, or a wrapper's records.
import type { Change, NoiseOverrides } from '../../core/changes/change.ts';
import { compare } from '../../core/changes/compare.ts';
import { recordChanges, tablesOf, withoutNoise } from '../../core/changes/diff.ts';
import { type Outline, getOutline } from '../../core/page/outline.ts';
import { compareRecords, type RecordChanges } from '../../core/changes/records.ts';
import type { Extent, Page } from '../../core/page/page.ts';
import { shownColumns, type Table } from '../../core/tables/table.ts';
import { applyWrapper } from '../../core/wrappers/extract.ts';
import { learnWrapper } from '../../core/wrappers/learners.ts';
import { tableOf } from '../../core/wrappers/rows.ts';
import { tokensOf } from '../../core/wrappers/tokens.ts';
import type { Wrapper } from '../../core/wrappers/wrapper.ts';
import { spanIn, tableAcross, withoutSpill } from './span.ts';

/** A part is found again by a wrapper with one field, and a detected list by one with a field for each column. */
export type Subject =
  | { kind: 'page' }
  | {
      kind: 'part' | 'records';
      wrapper: Wrapper;
      /** What the wrapper was before each repair, oldest first. */
      earlier?: Wrapper[];
      /** The user has undone a repair, so no more are made. */
      isFixed?: boolean;
    };

/** A subject as one capture shows it. */
export interface Reading {
  kind: Subject['kind'];
  /** Of the part, or else of the whole page. */
  outline: Outline;
  /** The wrapper's, or else the page's main list, which is found only when asked for. */
  table(): Table | undefined;
}

/** Nothing if the part is not there. */
export function read(subject: Subject, page: Page): Reading | undefined {
  if (subject.kind === 'page') {
    let tables: Table[] | undefined;
    return { kind: 'page', outline: getOutline(page), table: () => (tables ??= tablesOf(page, 1))[0] };
  }
  const { wrapper } = subject;
  if (subject.kind === 'records') {
    const { pages } = spanIn(page);
    const table =
      pages[0] === page
        ? tableOf(page, applyWrapper(wrapper, page), wrapper.fields)
        : tableAcross(wrapper, pages);
    return { kind: 'records', outline: getOutline(page), table: () => table };
  }
  const [value] = [...applyWrapper(wrapper, page).values.values()].flat();
  return (
    value && {
      kind: 'part',
      outline: getOutline(page, tokensOf(page).extentOf(value.range)),
      table: () => undefined,
    }
  );
}

export function textsOf(reading: Reading): string[] {
  const table = reading.kind === 'records' ? reading.table() : undefined;
  if (!table) return reading.outline.lines.map(({ text }) => text);
  return shownColumns(table)
    .filter(({ kind }) => kind !== 'link' && kind !== 'image')
    .flatMap(({ cells }) => cells.filter(Boolean));
}

export interface Differences {
  /** The real ones. Of a wrapper's page, only those that its records bear out. */
  changes: Change[];
  records: RecordChanges | undefined;
}

export function differences(
  before: Reading,
  after: Reading,
  history: readonly Reading[],
  overrulings: NoiseOverrides,
): Differences {
  const all = compare(before.outline, after.outline, {
    history: history.map(({ outline }) => outline),
    overrulings,
  });
  // The user chose a part for what it says, so where on the page it stands is no reason to doubt it.
  const changes = all
    .filter(
      ({ noise, reason }) => !noise || (after.kind === 'part' && (reason === 'frame' || reason === 'widget')),
    )
    .map((change) => ({ ...change, noise: false }));
  const [old, now] = after.kind === 'records' ? [before.table(), after.table()] : [];
  if (!old || !now)
    return {
      changes,
      records:
        after.kind === 'page' && changes.length > 0
          ? withoutNoise(recordChanges(before.outline.page, after.outline.page, undefined), changes)
          : undefined,
    };
  const span = spanIn(after.outline.page);
  const compared = compareRecords(old, now);
  const records =
    span.goesOn || spanIn(before.outline.page).goesOn ? withoutSpill(compared, old, now) : compared;
  const values = [
    ...[...records.added, ...records.removed].flatMap(({ fields }) => Object.values(fields)),
    ...records.changed.flatMap((record) => record.changes.flatMap((change) => [change.before, change.after])),
  ];
  const sample = values.filter(Boolean).slice(0, MAX_QUOTED_VALUES);
  return {
    records,
    changes: (span.pages.length > 1 ? withoutShifts(changes, before, after) : changes).filter((change) =>
      sample.some((value) => change.after.includes(value) || change.before.includes(value)),
    ),
  };
}

/** Enough to mark what an alert is about, while keeping the search for lines short. */
const MAX_QUOTED_VALUES = 300;

/** A line that slips from one page to the next is no change. */
function withoutShifts(changes: readonly Change[], before: Reading, after: Reading): Change[] {
  const [old, now] = [before, after].map(({ outline }) => new Set(outline.lines.map(({ text }) => text)));
  return changes.flatMap((change): Change[] => {
    const [isGone, isNew] = [
      change.before !== '' && !now.has(change.before),
      change.after !== '' && !old.has(change.after),
    ];
    if (isGone === isNew || change.type !== 'change') return isGone || isNew ? [change] : [];
    return [
      {
        ...change,
        edits: [],
        link: undefined,
        ...(isNew ? { type: 'addition', before: '' } : { type: 'deletion', after: '' }),
      },
    ];
  });
}

export function subjectForPart(page: Page, at: Extent): Subject {
  const labelled = { values: { part: [{ at }] }, lists: {} };
  const wrapper = learnWrapper(
    [{ name: 'part', type: 'text', many: false }],
    [{ page, labelled, name: 'this page' }],
  );
  return { kind: 'part', wrapper };
}
