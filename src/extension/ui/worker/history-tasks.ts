// These worker tasks read and compare the saved versions of a page.
import { type Series, seriesIn } from '../../../core/changes/figures.ts';
import { createMark, groupAdjacentChanges, isMostlyNew, type Mark } from '../../../core/changes/marks.ts';
import type { Change } from '../../../core/changes/model/change.ts';
import { renderComparisonHtml, renderReadableHtml } from '../../../core/changes/report.ts';
import type { Summary } from '../../../core/changes/summary.ts';
import { getOutline } from '../../../core/page/outline.ts';
import { compareVersions } from '../../store/comparisons.ts';
import { type History, readSnapshot } from '../../store/versions.ts';

export interface ChangeListing {
  real: Change[][];
  noise: Change[][];
  /** Holds the page highlights for each group in `real`. */
  marks: Mark[][];
  summary: Summary;
  /** Holds the first few of the summary's lines about records. */
  recordLines: string[];
  isMostlyNew: boolean;
}

const MAX_RECORD_LINES = 5;

export async function listChanges(history: History, from: string, to: string): Promise<ChangeListing> {
  const after = getOutline(await readSnapshot(to));
  const { changes, summary, records } = await compareVersions(history, from, after.page);
  const real = groupAdjacentChanges(changes.filter(({ noise }) => !noise));
  const told = records ? records.added.length + records.changed.length + records.removed.length : 0;
  return {
    real,
    noise: groupAdjacentChanges(changes.filter(({ noise }) => noise)),
    marks: real.map((group) => group.map((change) => createMark(after, change))),
    summary,
    recordLines: summary.details
      .slice(0, Math.min(told, MAX_RECORD_LINES))
      .map((line) => line.replace(/ https?:\S+$/, '')),
    isMostlyNew: isMostlyNew(after, changes),
  };
}

export async function renderComparison(
  history: History,
  from: string,
  to: string,
  layout: 'inline' | 'side-by-side',
): Promise<string> {
  const after = await readSnapshot(to);
  return renderComparisonHtml(getOutline(after), await compareVersions(history, from, after), layout);
}

export async function renderVersion(key: string): Promise<string> {
  return renderReadableHtml(getOutline(await readSnapshot(key)));
}

export async function findSeries(keys: readonly string[]): Promise<Series[]> {
  return seriesIn((await Promise.all(keys.map(readSnapshot))).map((page) => getOutline(page)));
}
