// How the user arranged a list's columns, kept so that the site's next page exports the same way.
import * as v from 'valibot';
import type { Layout } from '../../core/tables/layout.ts';
import type { Table } from '../../core/tables/table.ts';
import { database } from './database.ts';

export const LayoutSchema = v.array(v.object({ key: v.string(), name: v.string(), hidden: v.boolean() }));

/** A list is known by its site and by where its first column comes from. */
export function layoutKey(url: string, table: Table): string {
  return `${URL.canParse(url) ? new URL(url).host : ''} ${table.columns[0]?.key}`;
}

export async function readLayout(key: string): Promise<Layout> {
  return v.parse(v.fallback(LayoutSchema, []), await (await database()).get('layouts', key));
}

export async function writeLayout(key: string, layout: Layout): Promise<void> {
  const open = await database();
  await (layout.length > 0 ? open.put('layouts', layout, key) : open.delete('layouts', key));
}
