// The embedded catalog tree: what data a page holds, whatever finds it.
import type { ValueType } from './values.ts';

export type CatalogNode =
  { name: string; type: ValueType; many: boolean } | { name: string; type: 'list'; fields: CatalogNode[] };

/** Deeper lists make no table that anyone could read, and this bounds every recursion over a catalog. */
export const MAX_NESTING = 16;

/** `null` and `[]` mean that the page has no such value. */
export interface Data {
  [field: string]: string | null | string[] | Data[];
}
