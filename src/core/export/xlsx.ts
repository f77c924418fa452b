// An Excel workbook in which numbers, prices and dates are typed, and everything else is inert text.
import type { Cell } from 'write-excel-file/universal';
import { InputError } from '../errors.ts';
import { median, sampleEvenly } from '../iterables.ts';
import { shorten } from '../page/text.ts';
import { createDateParser } from '../values/date-parser.ts';
import { type Amount, readAmount } from '../values/amounts.ts';
import { type Column, shownColumns, type Table } from '../tables/table.ts';
import { withoutForbidden } from './xml.ts';

/** Excel's own limits; it calls a file that exceeds them damaged. */
const MAX_CELL_LENGTH = 32_767;
const MAX_ROWS = 1_048_575;

/** In characters: room for a short header, and not so wide that one column fills the window. */
const MIN_WIDTH = 10;
const MAX_WIDTH = 60;
const WIDTH_SAMPLE_SIZE = 100;

export async function toXlsx(table: Table): Promise<Uint8Array<ArrayBuffer>> {
  if (table.rowCount > MAX_ROWS)
    throw new InputError('A worksheet cannot hold this many rows. Export CSV instead.');
  const { default: writeExcelFile } = await import('write-excel-file/universal');
  const columns = shownColumns(table);
  const header = columns.map(({ name }): Cell => ({ value: textCell(name), fontWeight: 'bold' }));
  const writers = columns.map(cellWriter);
  const rows = Array.from({ length: table.rowCount }, (_, row) =>
    columns.map(({ cells }, index) => writers[index](cells[row])),
  );
  const options = {
    sheet: 'Data',
    stickyRowsCount: 1,
    columns: columns.map((column) => ({ width: widthOf(column) })),
  };
  const workbook = await writeExcelFile([header, ...rows], options).toBlob();
  return new Uint8Array(await workbook.arrayBuffer());
}

function cellWriter(column: Column): (text: string) => Cell {
  const readDate = column.kind === 'date' ? createDateParser(column) : undefined;
  return (text) => {
    const moment = readDate?.(text);
    if (!moment) return cellOf(column, text);
    return { type: Date, value: moment.date, format: moment.hasTime ? 'yyyy-mm-dd hh:mm' : 'yyyy-mm-dd' };
  };
}

function cellOf({ kind, decimalMark }: Column, text: string): Cell {
  if (text === '') return null;
  // In a column of text, a negative number is still a number, while a bare `1984` is more likely a title.
  const isNumeric = kind === 'number' || kind === 'price' || kind === 'rating' || text.startsWith('-');
  const amount = isNumeric ? readAmount(text, decimalMark) : undefined;
  if (!amount) return textCell(text);
  return {
    type: Number,
    value: amount.suffix === '%' ? Number(`${amount.value}e-2`) : amount.value,
    format: formatOf(amount),
  };
}

/** Excel reads `_x0041_` as an escape for `A`, so the underscore of such a run is itself escaped. */
function textCell(text: string): string {
  return shorten(withoutForbidden(text).replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_'), MAX_CELL_LENGTH);
}

/** Shows the number as the page did: with its decimals, and its currency on the same side. */
function formatOf({ decimals, prefix, suffix }: Amount): string {
  const fraction = decimals > 0 ? `.${'0'.repeat(decimals)}` : '';
  if (suffix === '%') return `0${fraction}%`;
  if (!prefix && !suffix) return `0${fraction}`;
  return `${prefix && `"${prefix}"`}#,##0${fraction}${suffix && `" ${suffix}"`}`;
}

function widthOf({ name, cells }: Column): number {
  const typical = median(sampleEvenly(cells.filter(Boolean), WIDTH_SAMPLE_SIZE).map(({ length }) => length));
  return Math.min(MAX_WIDTH, Math.max(MIN_WIDTH, name.length + 2, Math.round(typical * 1.4)));
}
