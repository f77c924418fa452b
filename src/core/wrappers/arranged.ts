// Applies the user's choice of columns to the wrapper that they came from.

import { shownColumns, type Table } from '../tables/table.ts';
import { type FieldPath, keyOfPath } from './catalog.ts';
import type { Field } from './wrapper.ts';

/** Keeps the value fields that the table shows, under their names there. */
export function fieldsShownIn(table: Table, fields: readonly Field[], above: FieldPath = []): Field[] {
  return fields.flatMap((field): Field[] => {
    const path = [...above, field.name];
    if (field.type === 'list') return [{ ...field, fields: fieldsShownIn(table, field.fields, path) }];
    const column = shownColumns(table).find(({ key }) => key === keyOfPath(path));
    return column ? [{ ...field, name: column.name }] : [];
  });
}
