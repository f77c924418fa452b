// Rows of an HTML table need no alignment: the table's own grid says which cell is in which column.
import { groupBy, shareOf } from '../iterables.ts';
import type { NodeId, Page, Span } from '../page/page.ts';
import { textOfNode } from '../page/text.ts';
import { childrenOf, closest, shownChildrenOf } from '../page/tree.ts';
import { runToCompletion, type Task } from '../task.ts';

export interface GridColumn {
  header: string;
  /** These are the records' cells. One that spans rows or columns stands in each of them. */
  cells: (NodeId | undefined)[];
}

/** No real table is wider, and a huge `colspan` must not make one. */
const MAX_COLUMNS = 256;

/** Longer than this, a cell above the records is a caption or a note and no header. */
const MAX_HEADER_LENGTH = 60;

type GridRow = (NodeId | undefined)[];

/** Returns the records' columns, if each record is one table row. */
export function* readGrid(page: Page, records: readonly Span[]): Task<GridColumn[] | undefined> {
  if (!records.every(({ start, end }) => page.nodes[start].tag === 'tr' && page.nodes[start].end === end))
    return undefined;
  const columns = new Map<string, GridColumn>();
  const tables = groupBy(records.keys(), (index) =>
    closest(page, records[index].start, ({ tag }) => tag === 'table'),
  );
  let usual: string[] = [];
  for (const [table, indexes] of tables) {
    if (table < 0) return undefined;
    const rows = yield* layOut(page, table);
    const own = headersOf(page, rows, records[indexes[0]].start);
    // Tables of one list that differ in a single header use it as their title, such as a district's name.
    if (own.length !== usual.length || own.filter((header, index) => header !== usual[index]).length > 1)
      usual = own;
    const keys = usual.map(
      (header, position) =>
        header && `${header} ${usual.slice(0, position).filter((each) => each === header).length}`,
    );
    for (const index of indexes) {
      for (const [position, cell] of (rows.get(records[index].start) ?? []).entries()) {
        const key = keys[position] || String(position);
        const column = columns.get(key) ?? {
          header: usual[position] ?? '',
          cells: records.map(() => undefined),
        };
        column.cells[index] = cell;
        columns.set(key, column);
      }
    }
  }
  return [...columns.values()];
}

/** Returns the header above each cell of a table. With no header markup, a first row of words is taken for one. */
export function findCellHeaders(page: Page, table: NodeId): Map<NodeId, string> {
  const rows = runToCompletion(layOut(page, table));
  const wide = [...rows].filter(([, row]) => new Set(row).size > 1);
  const firstPlain = wide.findIndex(([id, row]) => !isMarkedAsHeader(page, id, row));
  const firstRecord = firstPlain < 0 ? undefined : wide[Math.max(1, firstPlain)]?.[0];
  // The first of some rows of two cells is more often a label and its value.
  if (firstRecord === undefined || (firstPlain === 0 && wide[0][1].length <= 2)) return new Map();
  const headers = headersOf(page, rows, firstRecord);
  const body = wide.filter(([id, row]) => id >= firstRecord && !isMarkedAsHeader(page, id, row));
  return new Map(
    body.flatMap(([, row]) =>
      row.flatMap((cell, position) =>
        cell !== undefined && cell !== row[position - 1] && headers[position]
          ? [[cell, headers[position]] as const]
          : [],
      ),
    ),
  );
}

function isMarkedAsHeader({ nodes }: Page, id: NodeId, row: GridRow): boolean {
  return (
    nodes[nodes[id].parent].tag === 'thead' ||
    shareOf(row, (cell) => cell !== undefined && nodes[cell].tag === 'th') > 0.5
  );
}

/** Places every cell as HTML's table model does, by each row's node. */
function* layOut(page: Page, table: NodeId): Task<Map<NodeId, GridRow>> {
  const { nodes } = page;
  const grid = new Map<NodeId, GridRow>();
  const children = shownChildrenOf(page, table);
  for (const section of [children, ...children.map((child) => shownChildrenOf(page, child))]) {
    let hanging: { cell: NodeId; rowsLeft: number }[] = [];
    for (const id of section.filter((child) => nodes[child].tag === 'tr')) {
      yield;
      hanging = hanging.map(({ cell, rowsLeft }) => ({ cell, rowsLeft: rowsLeft - 1 }));
      const row: GridRow = Array.from(hanging, (above) => (above?.rowsLeft > 0 ? above.cell : undefined));
      let position = 0;
      for (const cell of childrenOf(page, id).filter(
        (child) => isCell(page, child) && !nodes[child].hidden,
      )) {
        const { rowspan, colspan } = nodes[cell].attributes;
        const rowsLeft = rowspan === '0' ? Infinity : Number.parseInt(rowspan ?? '') || 1;
        while (row[position] !== undefined) position++;
        const end = Math.min(MAX_COLUMNS, position + Math.max(1, Number.parseInt(colspan ?? '') || 1));
        for (; position < end; position++) [row[position], hanging[position]] = [cell, { cell, rowsLeft }];
      }
      grid.set(id, row);
    }
  }
  return grid;
}

function isCell({ nodes }: Page, id: NodeId): boolean {
  return nodes[id].tag === 'td' || nodes[id].tag === 'th';
}

/** Reads the header rows above the first record, and joins them where they are stacked. */
function headersOf(page: Page, rows: ReadonlyMap<NodeId, GridRow>, firstRecord: NodeId): string[] {
  const textOfCell = (cell: NodeId | undefined): string =>
    cell === undefined ? '' : textOfNode(page, cell).replace(/(?<![\s▲▼△▽↑↓⇅:])[\s▲▼△▽↑↓⇅:]+$/, '');
  // A row of one cell across the table is a title or a group's heading.
  const above = [...rows].filter(
    ([id, row]) => id < firstRecord && (new Set(row).size > 1 || row.length === 1),
  );
  const marked = above.filter(([id, row]) => isMarkedAsHeader(page, id, row));
  const isWordy = (row: GridRow): boolean =>
    row.map(textOfCell).every((text) => text.length <= MAX_HEADER_LENGTH && !/^\d/.test(text));
  const unmarked =
    above.length === 1 && above[0][1].length === rows.get(firstRecord)?.length && isWordy(above[0][1])
      ? above
      : [];
  const headerRows = (marked.length > 0 ? marked : unmarked).map(([, row]) => row);
  const width = Math.max(0, ...headerRows.slice(0, MAX_COLUMNS).map(({ length }) => length));
  return Array.from({ length: width }, (_, position) =>
    [...new Set(headerRows.map((row) => textOfCell(row[position])))].filter(Boolean).join(' '),
  );
}
