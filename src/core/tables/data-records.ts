// Reads records that may come in pieces, or belong to a group.
import { shareOf } from '../iterables.ts';
import type { Page, Span } from '../page/page.ts';
import { textOf } from '../page/text.ts';
import { textColumn, uniqueNames } from './table.ts';
import { tabulate, type Tabulation } from './tabulate.ts';
import type { Task } from '../task.ts';
import { findGroupHeadings, findThreadParents } from '../regions/nesting.ts';
import type { DataRecord } from '../regions/region.ts';

export function textOfRecord(page: Page, record: DataRecord): string {
  return [record, ...(record.more ?? [])]
    .map((piece) => textOf(page, piece))
    .filter(Boolean)
    .join(' ');
}

/** Where all records have the same pieces, each piece gives its own columns. Stray pieces share one. */
export function* tabulateRecords(page: Page, records: readonly DataRecord[]): Task<Tabulation> {
  const parts = [yield* tabulate(page, records)];
  const pieces = records[0]?.more?.length ?? 0;
  const isRegular = shareOf(records, ({ more = [] }) => more.length === pieces) === 1;
  for (let piece = 0; isRegular && piece < pieces; piece++)
    parts.push(
      yield* tabulate(
        page,
        records.flatMap(({ more = [] }) => more[piece]),
      ),
    );
  if (!isRegular)
    parts.push(
      plainColumn(
        page,
        'More',
        records.map(({ more = [] }) => more),
      ),
    );
  parts.push(...nestingColumns(page, records));
  if (parts.length === 1) return parts[0];
  const all = parts.flatMap(({ table, sources }) =>
    table.columns.map((column) => ({ column, source: sources.get(column.key) ?? [] })),
  );
  const [keys, names] = (['key', 'name'] as const).map((what) =>
    uniqueNames(all.map(({ column }) => column[what])),
  );
  return {
    table: {
      rowCount: records.length,
      columns: all.map(({ column }, index) => ({ ...column, key: keys[index], name: names[index] })),
    },
    sources: new Map(all.map(({ source }, index) => [keys[index], source])),
  };
}

/** Returns what a flat table needs to keep the list's groups and threads. */
function nestingColumns(page: Page, records: readonly DataRecord[]): Tabulation[] {
  const groups = records.some(({ group }) => group)
    ? records.map(({ group }) => group)
    : findGroupHeadings(page, records);
  const parents = findThreadParents(page, records) ?? [];
  const levels: number[] = [];
  for (const parent of parents) levels.push((levels[parent] ?? 0) + 1);
  const columns = [
    textColumn('Level', levels.map(String), 'number'),
    textColumn(
      'Parent row',
      parents.map((parent) => (parent < 0 ? '' : String(parent + 1))),
      'number',
    ),
  ];
  return [
    ...(groups
      ? [
          plainColumn(
            page,
            'Group',
            groups.map((group) => (group ? [group] : [])),
          ),
        ]
      : []),
    ...(parents.length > 0 ? [{ table: { rowCount: records.length, columns }, sources: new Map() }] : []),
  ];
}

function plainColumn(page: Page, name: string, spans: readonly (readonly Span[])[]): Tabulation {
  const cells = spans.map((pieces) => pieces.map((piece) => textOf(page, piece)).join(' '));
  return {
    table: { rowCount: spans.length, columns: [textColumn(name, cells)] },
    sources: new Map([[name, spans.map((pieces) => pieces.at(0))]]),
  };
}
