// The worker's jobs on saved versions.
import type { Change } from '../../../core/changes/change.ts';
import { seriesIn, type Series } from '../../../core/changes/figures.ts';
import { inGroups, isMostlyNew, markOf, type Mark } from '../../../core/changes/marks.ts';
import { getOutline } from '../../../core/page/outline.ts';
import { comparisonHtml, readableHtml } from '../../../core/changes/report.ts';
import type { Summary } from '../../../core/changes/summary.ts';
import { compareVersions } from '../../store/comparisons.ts';
import { readSnapshot, type History } from '../../store/versions.ts';

export interface Listed {
  real: Change[][];
  noise: Change[][];
  /** For each real group. */
  marks: Mark[][];
  summary: Summary;
  /** The first few of the summary's lines that are about records. */
  recordLines: string[];
  isMostlyNew: boolean;
}

const MAX_RECORD_LINES = 5;

export async function listChanges(history: History, from: string, to: string): Promise<Listed> {
  const after = getOutline(await readSnapshot(to));
  const { changes, summary, records } = await compareVersions(history, from, after.page);
  const real = inGroups(changes.filter(({ noise }) => !noise));
  const told = records ? records.added.length + records.changed.length + records.removed.length : 0;
  return {
    real,
    noise: inGroups(changes.filter(({ noise }) => noise)),
    marks: real.map((group) => group.map((change) => markOf(after, change))),
    summary,
    recordLines: summary.details
      .slice(0, Math.min(told, MAX_RECORD_LINES))
      .map((line) => line.replace(/ https?:\S+$/, '')),
    isMostlyNew: isMostlyNew(after, changes),
  };
}

export async function comparison(
  history: History,
  from: string,
  to: string,
  layout: 'inline' | 'side-by-side',
): Promise<string> {
  const after = await readSnapshot(to);
  return comparisonHtml(getOutline(after), await compareVersions(history, from, after), layout);
}

export async function readable(key: string): Promise<string> {
  return readableHtml(getOutline(await readSnapshot(key)));
}

export async function series(keys: readonly string[]): Promise<Series[]> {
  return seriesIn((await Promise.all(keys.map(readSnapshot))).map((page) => getOutline(page)));
}
