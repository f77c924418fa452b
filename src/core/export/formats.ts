import { rowsOf, type Table } from '../tables/table.ts';
import { toCsv } from './delimited.ts';
import { toXlsx } from './xlsx.ts';
import { toXml } from './xml.ts';

export const FORMATS = ['csv', 'xlsx', 'json', 'jsonl', 'xml'] as const;
export type Format = (typeof FORMATS)[number];

const TEXT_WRITERS: Record<Exclude<Format, 'xlsx'>, (table: Table) => string> = {
  csv: toCsv,
  json: (table) => `${toJson(table.nested ?? rowsOf(table), 2)}\n`,
  jsonl: (table) => (table.nested ?? rowsOf(table)).map((row) => `${toJson(row)}\n`).join(''),
  xml: toXml,
};

/** Returns the bytes of a file that holds the table's shown columns. */
export async function exportTable(table: Table, format: Format): Promise<Uint8Array<ArrayBuffer>> {
  return format === 'xlsx' ? toXlsx(table) : new TextEncoder().encode(TEXT_WRITERS[format](table));
}

/** Works as `JSON.stringify` does, but also escapes the control characters that a terminal would obey. */
export function toJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, undefined, indent).replace(
    /[\x7f-\x9f\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
