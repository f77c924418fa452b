// The measures of one page, and of a set of them.
import { meanOf, shareOf } from '../../src/core/iterables.ts';
import { normalizeText } from '../../src/core/page/text.ts';
import type { Truth } from './corpus.ts';
import { f1, RecordMatcher } from './matching.ts';

export interface ReportedRecord {
  text: string;
  fields: Record<string, string>;
}

export interface PageScore {
  wanted: number;
  found: number;
  right: number;
  f1: number;
  exact: boolean;
  /** For each true field, the share of its cells that the best reported column has exactly. */
  columns: number[];
}

/** Only the first k regions count, k being how many the page really has. */
export function scorePage(truth: Truth, reported: readonly ReportedRecord[][]): PageScore {
  const optional = new RecordMatcher(truth.optional.flatMap(({ records }) => records));
  const excused = (records: ReportedRecord[]): number => optional.match(records.map(({ text }) => text)).size;
  const records = (
    truth.regions.length > 0
      ? reported.slice(0, truth.regions.length)
      : reported.filter((region) => excused(region) < region.length / 2)
  ).flat();
  const texts = truth.regions.flatMap((region) => region.records);
  const matches = new RecordMatcher(texts).match(records.map(({ text }) => text));
  const matched = new Set(matches.values());
  const found = records.length - excused(records.filter((_, index) => !matched.has(index)));
  const inOrder = [...matches].every(([index, position]) => (matches.get(index + 1) ?? Infinity) > position);
  return {
    wanted: texts.length,
    found,
    right: matches.size,
    f1: f1(matches.size, found, texts.length),
    exact: matches.size === texts.length && found === texts.length && (truth.regions.length > 1 || inOrder),
    columns: scoreColumns(truth, (index) => records[matches.get(index) ?? -1]?.fields ?? {}),
  };
}

export function summarise(pages: readonly PageScore[]): Record<'f1' | 'exact' | 'columns' | 'quiet', number> {
  const lists = pages.filter(({ wanted }) => wanted > 0);
  return {
    f1: meanOf(lists, (page) => page.f1),
    exact: shareOf(lists, (page) => page.exact),
    columns: meanOf(
      lists.flatMap((page) => page.columns),
      (share) => share,
    ),
    quiet: shareOf(
      pages.filter(({ wanted }) => wanted === 0),
      (page) => page.exact,
    ),
  };
}

/** A cell is right with or without a leading "Label:" and the punctuation around it. */
function bare(text: string | null | undefined): string {
  return normalizeText(text ?? '')
    .replace(/^[^:\d]{1,25}:(?!\/)/, '')
    .replace(/^[-–|·•,;(]+|[-–|·•,;)]+$/g, '');
}

function scoreColumns({ regions }: Truth, cellsOf: (index: number) => Record<string, string>): number[] {
  let offset = 0;
  return regions.flatMap(({ records, fields = [] }) => {
    const rows = fields.map((wanted, index) => ({ wanted, cells: cellsOf(offset + index) }));
    offset += records.length;
    const columns = [...new Set(rows.flatMap(({ cells }) => Object.keys(cells)))];
    const share = (field: string, column: string): number => {
      const pairs = rows.map(({ wanted, cells }) => [bare(wanted[field]), bare(cells[column])]);
      return shareOf(
        pairs.filter(([a, b]) => a || b),
        ([a, b]) => a === b,
      );
    };
    return [...new Set(fields.flatMap(Object.keys))].map((field) =>
      Math.max(0, ...columns.map((column) => share(field, column))),
    );
  });
}
