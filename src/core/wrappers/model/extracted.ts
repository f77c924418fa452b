// Describes what a wrapper found on a page, with where it found it.
import type { Data } from '../../tables/table.ts';
import type { CatalogNode } from './catalog.ts';
import type { Range } from './tokens.ts';
import type { ExtractedValue } from './values.ts';

/** This holds a page or an item of a list, with what was found in it, by field name. */
export interface Extracted {
  range: Range;
  values: Map<string, ExtractedValue[]>;
  lists: Map<string, Extracted[]>;
}

export function hasValues({ values, lists }: Extracted): boolean {
  return [...values.values(), ...lists.values()].some(({ length }) => length > 0);
}

export function dataOf({ values, lists }: Extracted, fields: readonly CatalogNode[]): Data {
  return Object.fromEntries(
    fields.map((field) => {
      if (field.type === 'list')
        return [field.name, (lists.get(field.name) ?? []).map((item) => dataOf(item, field.fields))];
      const texts = (values.get(field.name) ?? []).map(({ text }) => text);
      return [field.name, field.many ? texts : (texts[0] ?? null)];
    }),
  );
}
