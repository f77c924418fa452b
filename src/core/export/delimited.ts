// CSV files and tab-separated clipboard text, written so that a spreadsheet runs nothing in them.
import { stripControlCharacters } from '../page/text.ts';
import { readAmount } from '../values/amounts.ts';
import { shownColumns, type Table } from '../tables/table.ts';

/** Without it, Excel reads UTF-8 as the system's legacy encoding. */
const BYTE_ORDER_MARK = '\ufeff';

/** What starts a formula, with the full-width forms that East Asian spreadsheets accept as well. */
const FORMULA_START = /^[\s\p{Cc}]*[=+\-@＝＋－＠]./su;

/** Semicolons and tabs separate cells in some locales, and a leading zero marks a code. */
const NEEDS_QUOTES = /[",;\t\r\n]|^\s|\s$|^0\d/;

export function toCsv(table: Table): string {
  const lines = linesOf(table, ',', NEEDS_QUOTES);
  return BYTE_ORDER_MARK + lines.map((line) => `${line}\r\n`).join('');
}

export function toTsv(table: Table): string {
  return linesOf(table, '\t', /^"|[\t\r\n]/).join('\n');
}

function linesOf(table: Table, separator: string, needsQuotes: RegExp): string[] {
  const columns = shownColumns(table);
  if (columns.length === 0) return [];
  const quote = (text: string): string => (needsQuotes.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  // Readers skip a blank line, which would lose a row whose only cell is empty.
  const lineOf = (cells: string[]): string =>
    cells.map((cell) => quote(defuse(stripControlCharacters(cell)))).join(separator) || '""';
  const rows = Array.from({ length: table.rowCount }, (_, row) => columns.map(({ cells }) => cells[row]));
  return [columns.map(({ name }) => name), ...rows].map(lineOf);
}

/** An apostrophe makes a spreadsheet take the cell as text. `-5` is left to be the number that it is. */
function defuse(text: string): string {
  return FORMULA_START.test(text) && !readAmount(text, '.') ? `'${text}` : text;
}
