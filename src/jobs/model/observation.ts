// What a job's reading finds on some pages.

import { findMainTables } from '../../core/changes/diff.ts';
import { hashRecords } from '../../core/changes/identity.ts';
import { getOutline, type Outline } from '../../core/page/outline.ts';
import type { Extent, Page } from '../../core/page/page.ts';
import { detectLocale } from '../../core/tables/conventions.ts';
import { shownColumns, type Table } from '../../core/tables/table.ts';
import { learnWrapper } from '../../core/wrappers/learners.ts';
import { tokensOf } from '../../core/wrappers/model/tokens.ts';
import type { Wrapper } from '../../core/wrappers/model/wrapper.ts';
import { extractRecords, recordFields } from '../../core/wrappers/records.ts';
import { buildTable, buildTableFromData } from '../../core/wrappers/rows.ts';
import { applyWrapper } from '../../core/wrappers/rules/extract.ts';
import { type Baseline, viewAsOnePage } from './baseline.ts';
import type { JobReading } from './reading.ts';

export interface Observation {
  kind: JobReading['kind'];
  /** The text of the part, or else of the whole pages. A collection's stored rows have none. */
  outline?: Outline;
  /** The pages that it was made on. */
  baseline?: Baseline;
  /** Returns the wrapper's table, or else the page's main list, which is found only when it is asked for. */
  table(): Table | undefined;
}

export type PageObservation = Required<Observation>;

/** Returns nothing if the part is not there. */
export function observe(reading: JobReading, baseline: Baseline): PageObservation | undefined {
  const page = viewAsOnePage(baseline);
  if (reading.kind === 'page') {
    let tables: Table[] | undefined;
    return {
      kind: 'page',
      baseline,
      outline: getOutline(page),
      table: () => (tables ??= findMainTables(page, 1))[0],
    };
  }
  const { wrapper } = reading;
  if (reading.kind === 'records') {
    const table =
      baseline.pages.length === 1
        ? buildTable(page, applyWrapper(wrapper, page), wrapper.fields)
        : tabulatePages(wrapper, baseline.pages);
    return { kind: 'records', baseline, outline: getOutline(page), table: () => table };
  }
  const [value] = [...applyWrapper(wrapper, page).values.values()].flat();
  return (
    value && {
      kind: 'part',
      baseline,
      outline: getOutline(page, tokensOf(page).extentOf(value.range)),
      table: () => undefined,
    }
  );
}

export function observePage(reading: JobReading, page: Page): PageObservation | undefined {
  return observe(reading, { pages: [page], hasMore: false });
}

/** Returns a wrapper's records on all the pages, without the repeats that overlapping pages cause. */
function tabulatePages(wrapper: Wrapper, pages: readonly Page[]): Table {
  const seen = new Set<number>();
  const records = pages.flatMap((page) => {
    const found = extractRecords(wrapper, page);
    const hashes = hashRecords(wrapper, found);
    return found
      .filter((_, index) => !seen.has(hashes[index]) && seen.add(hashes[index]))
      .map(({ data }) => data);
  });
  return buildTableFromData(records, recordFields(wrapper.fields), detectLocale(pages[0]));
}

export function listTexts(observation: Observation): string[] {
  const table = observation.kind === 'records' ? observation.table() : undefined;
  if (!table) return observation.outline?.lines.map(({ text }) => text) ?? [];
  return shownColumns(table)
    .filter(({ kind }) => kind !== 'link' && kind !== 'image')
    .flatMap(({ cells }) => cells.filter(Boolean));
}

export function createPartReading(page: Page, at: Extent): JobReading {
  const labelled = { values: { part: [{ at }] }, lists: {} };
  const wrapper = learnWrapper(
    [{ name: 'part', type: 'text', many: false }],
    [{ page, labelled, name: 'this page' }],
  );
  return { kind: 'part', wrapper };
}
