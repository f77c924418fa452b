// Turns a detected list into a wrapper, so that other pages give the same columns.

import { InputError } from '../errors.ts';
import { NO_NODE, type Page, type Span } from '../page/page.ts';
import { contains } from '../page/tree.ts';
import { shownColumns, type Table } from '../tables/table.ts';
import type { CatalogNode } from './model/catalog.ts';
import type { Labelled } from './model/labels.ts';
import { learnWrapper } from './learners.ts';
import { typeForKind } from './model/values.ts';
import type { Wrapper } from './model/wrapper.ts';

/**
 * Learns each shown column of a detected list from the first row that has it. A column that cannot be learned is left
 * out.
 */
export function learnFromDetectedList(
  page: Page,
  records: readonly Span[],
  table: Table,
  sources: ReadonlyMap<string, readonly (Span | null | undefined)[]>,
): Wrapper {
  const columns = shownColumns(table).flatMap(({ key, name, kind, cells }) => {
    const row =
      sources
        .get(key)
        ?.findIndex((span, index) => span && cells[index] && contains(records[index], span.start)) ?? NO_NODE;
    const at = sources.get(key)?.[row];
    const node: CatalogNode = {
      name,
      type: typeForKind(kind),
      many: false,
    };
    return at ? [{ node, row, label: { at, text: cells[row] } }] : [];
  });
  const learnFrom = (kept: typeof columns): Wrapper => {
    const rows = [...new Set(kept.map(({ row }) => row))].toSorted((a, b) => a - b);
    const items = rows.map((row): Labelled => ({
      at: records[row],
      lists: {},
      values: Object.fromEntries(
        kept.filter((each) => each.row === row).map(({ node, label }) => [node.name, [label]]),
      ),
    }));
    return learnWrapper(
      [{ name: 'items', type: 'list', fields: kept.map(({ node }) => node) }],
      [
        {
          page,
          name: 'this page',
          labelled: { values: {}, lists: { items }, suggested: { items: [...records] } },
        },
      ],
    );
  };
  const attempt = (kept: typeof columns): Wrapper | undefined => {
    try {
      return learnFrom(kept);
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  };
  return attempt(columns) ?? learnFrom(columns.filter((column) => column.row === 0 && attempt([column])));
}
