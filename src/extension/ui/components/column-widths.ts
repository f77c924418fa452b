// How wide a table's columns are drawn.
import { sampleEvenly } from '../../../core/iterables.ts';
import { type Column, shownColumns, type Table } from '../../../core/tables/table.ts';

/** In pixels. Three columns of long text still fit the popup; addresses are seldom read, and get less. */
const MAX_WIDTH = 240;
const MAX_ADDRESS_WIDTH = 130;
const CELL_PADDING = 21;

/** A header is bold, and has a button to make room for. */
const HEADER_PADDING = 39;
const BOLD_WIDTH = 1.1;

/** A column fits this share of a sample of its values, so that one long value does not stretch it. */
const FITTED_SHARE = 0.95;
const SAMPLE_SIZE = 40;

const ORIGIN = /^https?:\/\/[^/]+/;

/** A CSS grid template: the row number, then each shown column. Those that are cut share any room left. */
export function columnTemplate(table: Table): string {
  const ruler = new OffscreenCanvas(1, 1).getContext('2d');
  if (ruler) ruler.font = '13px system-ui, sans-serif';
  const measure = (text: string): number =>
    Math.ceil(ruler?.measureText(text.slice(0, MAX_WIDTH)).width ?? MAX_WIDTH);
  const tracks = shownColumns(table).map((column) => {
    const isAddress = column.kind === 'link' || column.kind === 'image';
    const widths = sampleEvenly(column.cells.filter(Boolean), SAMPLE_SIZE)
      .map((cell) => measure(isAddress ? addressForDisplay(cell, column) : cell))
      .toSorted((a, b) => a - b);
    const wanted = Math.max(
      Math.ceil(measure(column.name) * BOLD_WIDTH) + HEADER_PADDING,
      (widths[Math.floor(widths.length * FITTED_SHARE)] ?? 0) + CELL_PADDING,
    );
    const width = Math.min(wanted, isAddress ? MAX_ADDRESS_WIDTH : MAX_WIDTH);
    return `minmax(${width}px, ${wanted > width ? 8 : 1}fr)`;
  });
  return `calc(${String(table.rowCount).length}ch + 20px) ${tracks.join(' ')}`;
}

/** Without the host if the column's addresses seem to share it, since what tells them apart comes after. */
export function addressForDisplay(address: string, { cells }: Column): string {
  const origin = ORIGIN.exec(address)?.[0] ?? '';
  const isShared = sampleEvenly(cells, SAMPLE_SIZE).every(
    (cell) => cell === '' || cell.startsWith(`${origin}/`),
  );
  return isShared ? address.slice(origin.length) : address.replace(/^https?:\/\/(?:www\.)?/, '');
}
