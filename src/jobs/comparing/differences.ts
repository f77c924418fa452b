// How two observations of a page differ.

import { compare } from '../../core/changes/compare.ts';
import { diffRecords, dropNoisyRecords } from '../../core/changes/diff.ts';
import type { Change, NoiseOverrides } from '../../core/changes/model/change.ts';
import { compareRecords } from '../../core/changes/records.ts';
import type { PageObservation } from '../model/observation.ts';
import type { Comparison } from '../model/ports.ts';
import { withoutPageOverflow } from './spill.ts';

/** For a wrapper's page, it returns only the changed lines that its records confirm. */
export function findDifferences(
  before: PageObservation,
  after: PageObservation,
  history: readonly PageObservation[],
  overrulings: NoiseOverrides,
): Comparison {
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
          ? dropNoisyRecords(diffRecords(before.outline.page, after.outline.page, undefined), changes)
          : undefined,
    };
  const compared = compareRecords(old, now);
  const records =
    after.baseline.hasMore || before.baseline.hasMore ? withoutPageOverflow(compared, old, now) : compared;
  const values = [
    ...[...records.added, ...records.removed].flatMap(({ fields }) => Object.values(fields)),
    ...records.changed.flatMap((record) => record.changes.flatMap((change) => [change.before, change.after])),
  ];
  const sample = values.filter(Boolean).slice(0, MAX_QUOTED_VALUES);
  return {
    records,
    changes: (after.baseline.pages.length > 1 ? withoutShifts(changes, before, after) : changes).filter(
      (change) => sample.some((value) => change.after.includes(value) || change.before.includes(value)),
    ),
  };
}

/** Enough to mark what an alert is about, while keeping the search for lines short. */
const MAX_QUOTED_VALUES = 300;

/** A line that slips from one page to the next is no change. */
function withoutShifts(
  changes: readonly Change[],
  before: PageObservation,
  after: PageObservation,
): Change[] {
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
