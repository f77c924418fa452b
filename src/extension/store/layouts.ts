// How the user arranged a list's columns, kept so that the site's next page exports the same way.
import * as v from 'valibot';
import type { Layout } from '../../core/tables/layout.ts';
import type { Table } from '../../core/tables/table.ts';
import { RecordStore } from './records.ts';

export const LayoutSchema = v.array(v.object({ key: v.string(), name: v.string(), hidden: v.boolean() }));

/** A list is known by its site and by where its first column comes from. */
export function layoutKey(url: string, table: Table): string {
  return `${URL.canParse(url) ? new URL(url).host : ''} ${table.columns[0]?.key}`;
}

export const layouts = new RecordStore<Layout>('layouts', {
  parse: (record) => v.parse(v.fallback(LayoutSchema, []), record),
});

export async function readLayout(key: string): Promise<Layout> {
  return (await layouts.get(key)) ?? [];
}

/** Another page of the list may have columns that this one lacks. They keep their names, and their places. */
export function overlayLayout(stored: Layout, changed: Layout): Layout {
  const merged = [...changed];
  for (const [index, entry] of stored.entries()) {
    if (merged.some(({ key }) => key === entry.key)) continue;
    merged.splice(1 + merged.findIndex(({ key }) => key === stored[index - 1]?.key), 0, entry);
  }
  return merged;
}
