import type { DecimalMark } from '../values/amounts.ts';

export const COLUMN_KINDS = ['text', 'number', 'price', 'rating', 'date', 'link', 'image'] as const;
export type ColumnKind = (typeof COLUMN_KINDS)[number];

export interface Column {
  /** The key says where in a record the column comes from, so it is the same on other pages of the same list. */
  key: string;
  /** The name is unique in its table. */
  name: string;
  kind: ColumnKind;
  /** Buttons and other boilerplate start out hidden. Hidden columns are not exported. */
  hidden: boolean;
  /** This is the convention that numbers in this column follow. */
  decimalMark: DecimalMark;
  /** This is set if the page's language reads `03/04/2025` as 3 April. */
  isDayFirst?: boolean;
  /** Each record has one cell, as the page wrote it. It is empty where the record has no such value. */
  cells: string[];
}

export interface Table {
  rowCount: number;
  columns: Column[];
  /** This is the same data before it was flattened into rows, for the formats that can nest. */
  nested?: Data[];
  /** This says whether it is the fields of a page about one thing, and not a list. */
  isOneRecord?: boolean;
}

/** `null` and `[]` mean that the page has no such value. */
export interface Data {
  [field: string]: string | null | string[] | Data[];
}

export function shownColumns(table: Table): Column[] {
  return table.columns.filter((column) => !column.hidden);
}

/** Returns the shown columns' cells, by column name. */
export function rowsOf(table: Table): Record<string, string>[] {
  const columns = shownColumns(table);
  return Array.from({ length: table.rowCount }, (_, row) =>
    Object.fromEntries(columns.map(({ name, cells }) => [name, cells[row]])),
  );
}

export function textColumn(name: string, cells: string[], kind: ColumnKind = 'text'): Column {
  return { key: name, name, kind, hidden: false, decimalMark: '.', cells };
}

/** Numbers the repeats: `Price`, `Price 2`. Case is ignored, as spreadsheets ignore it. */
export function uniqueNames(names: readonly string[]): string[] {
  const taken = new Set<string>();
  const counts = new Map<string, number>();
  return names.map((name) => {
    let [unique, count] = [name, counts.get(name) ?? 1];
    while (taken.has(unique.toLowerCase())) unique = `${name} ${++count}`;
    taken.add(unique.toLowerCase());
    counts.set(name, count);
    return unique;
  });
}
