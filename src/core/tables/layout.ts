// Applies the user's own order, names and choice of columns.
import { uniqueNames, type Column, type Table } from './table.ts';

export type Layout = Pick<Column, 'key' | 'name' | 'hidden'>[];

/** Columns that the layout does not know come last, as they were. */
export function applyLayout(table: Table, layout: Layout): Table {
  const rest = new Map(table.columns.map((column) => [column.key, column]));
  const known = layout.flatMap((entry) => {
    const column = rest.get(entry.key);
    rest.delete(entry.key);
    return column ? [{ ...column, ...entry }] : [];
  });
  const columns = [...known, ...rest.values()];
  const names = uniqueNames(columns.map(({ name }) => name));
  return { ...table, columns: columns.map((column, index) => ({ ...column, name: names[index] })) };
}

export function changeColumn(table: Table, key: string, change: Partial<Layout[number]>): Layout {
  return layoutOf(table).map((entry) => (entry.key === key ? { ...entry, ...change } : entry));
}

/** Puts a column where another one is now. */
export function moveColumn(table: Table, key: string, targetKey: string): Layout {
  const layout = layoutOf(table);
  const [from, to] = [key, targetKey].map((wanted) => layout.findIndex((entry) => entry.key === wanted));
  if (from >= 0 && to >= 0) layout.splice(to, 0, ...layout.splice(from, 1));
  return layout;
}

function layoutOf({ columns }: Table): Layout {
  return columns.map(({ key, name, hidden }) => ({ key, name, hidden }));
}
