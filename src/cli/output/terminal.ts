// Page text on a terminal: as a table, and with nothing in it that a terminal would obey.
import { sumOf } from '../../core/iterables.ts';
import { type Column, shownColumns, type Table } from '../../core/tables/table.ts';

/** Control characters, and the marks that would reverse the rest of a line. */
const UNSAFE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]+/gu;

/** Narrower than this, a cut value says nothing, and the column is better left out. */
const MIN_COLUMN_WIDTH = 14;
const GAP = '  ';

type Measure = (text: string) => number;

export function plain(text: string): string {
  return text.replace(UNSAFE, ' ');
}

export function report(message: string): void {
  console.error(`gleaner: ${plain(message)}`);
}

/** Fits the table into `width` cells, cutting the widest columns first. */
export async function drawTable(table: Table, width: number): Promise<string> {
  // Loading it compiles large Unicode patterns, which other outputs need not pay for.
  const { default: measure } = await import('string-width');
  const all = shownColumns(table);
  const texts = all.map(({ name, cells }) => [name, ...cells].map(plain));
  const widths = fit(
    texts.map((cells) =>
      cells.reduce((widest, cell) => Math.max(widest, measure(cell.slice(0, 2 * width))), 1),
    ),
    width,
  );
  const lines = Array.from({ length: table.rowCount + 1 }, (_, row) =>
    widths
      .map((room, index) => pad(texts[index][row], room, all[index], measure))
      .join(GAP)
      .trimEnd(),
  );
  lines.splice(1, 0, widths.map((room) => '─'.repeat(room)).join(GAP));
  const unshown = all.slice(widths.length).map(({ name }) => plain(name));
  if (unshown.length > 0)
    lines.push(`No room for: ${unshown.join(', ')}. Use --format or -o to get every column.`);
  return `${lines.join('\n')}\n`;
}

/** The widths of as many leading columns as have room. */
function fit(wanted: readonly number[], room: number): number[] {
  const total = (widths: readonly number[], cap: number): number =>
    sumOf(widths, (width) => Math.min(width, cap) + GAP.length) - GAP.length;
  const kept = [...wanted];
  while (kept.length > 1 && total(kept, MIN_COLUMN_WIDTH) > room) kept.pop();
  let cap = Math.min(room, Math.max(0, ...kept));
  while (cap > 1 && total(kept, cap) > room) cap--;
  return kept.map((width) => Math.min(width, cap));
}

function pad(text: string, width: number, { kind }: Column, measure: Measure): string {
  const fitted = cut(text, width, measure);
  const padding = ' '.repeat(Math.max(0, width - measure(fitted)));
  return kind === 'number' || kind === 'price' ? padding + fitted : fitted + padding;
}

const graphemes = new Intl.Segmenter();

function cut(text: string, width: number, measure: Measure): string {
  if (measure(text) <= width) return text;
  let [kept, used] = ['', 0];
  for (const { segment } of graphemes.segment(text)) {
    if ((used += measure(segment)) >= width) break;
    kept += segment;
  }
  return `${kept}…`;
}
