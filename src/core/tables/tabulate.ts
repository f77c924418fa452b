// Turns a region's records into a table.
import { hashText } from '../hash.ts';
import type { Page, Span } from '../page/page.ts';
import type { Task } from '../task.ts';
import { removeBoilerplate } from './boilerplate.ts';
import { detectConventions, detectLocale } from './conventions.ts';
import { type TableField, findFields } from './fields.ts';
import { findTitle, detectColumnKind, chooseColumnName } from './names.ts';
import { detectPageDecimalMark } from '../values/amounts.ts';
import { findRatingField } from './ratings.ts';
import { type Column, type Table, uniqueNames } from './table.ts';
import { tidyFields } from './tidy.ts';

export interface Tabulation {
  table: Table;
  /** This says where on the page each cell came from, by its column's key. */
  sources: Map<string, readonly (Span | undefined)[]>;
}

export function* tabulate(page: Page, records: readonly Span[]): Task<Tabulation> {
  const found = yield* findFields(page, records, detectPageDecimalMark(page) ?? '.');
  yield;
  const written = tidyFields(page, found);
  const rating = findRatingField(page, records, written);
  const tidied = rating ? [...written, rating] : written;
  yield;
  const useful = removeBoilerplate(page, tidied);
  const shown = useful.length > 0 ? useful : tidied;
  const title = findTitle(shown);
  const fields = [...sortFields(shown, title), ...tidied.filter((field) => !shown.includes(field))];
  const names = uniqueNames(fields.map((field) => chooseColumnName(page, field, title, tidied)));
  const keys = uniqueNames(fields.map(keyOf));
  const columns = fields.map((field, index): Column => {
    const [kind, { cells }] = [detectColumnKind(field), field];
    return {
      key: keys[index],
      name: names[index],
      kind,
      hidden: index >= shown.length,
      ...detectConventions(detectLocale(page), kind, cells),
      cells,
    };
  });
  return {
    table: { rowCount: records.length, columns },
    sources: new Map(fields.map(({ sources }, index) => [keys[index], sources])),
  };
}

/** A table with headers keeps its order. Any other has the title, well-filled text, sparse text, then addresses. */
function sortFields(fields: readonly TableField[], title: TableField | undefined): TableField[] {
  if (fields.some(({ header }) => header)) return [...fields];
  const rank = (field: TableField): number => {
    if (field === title) return 0;
    if (field.type === 'link' || field.type === 'image')
      return field.type === 'image' ? 4 : field.path === title?.path ? 3 : 3.5;
    return field.cells.filter(Boolean).length * 2 >= field.cells.length ? 1 : 2;
  };
  return fields.toSorted((a, b) => rank(a) - rank(b));
}

/** The key leaves out the record's own element, whose classes vary with its state. */
function keyOf({ type, path, header, caption }: TableField): string {
  return `${type}-${(hashText([header, caption, ...path.slice(1).slice(-3)].join(' ')) >>> 0).toString(36)}`;
}
