// Compares two tables of records, by a key that it works out for itself.
import { groupBy, maxBy, getOrCompute, shareOf } from '../iterables.ts';
import { textSimilarity } from '../page/text.ts';
import { type Column, shownColumns, type Table } from '../tables/table.ts';
import { targetOf } from './addresses.ts';
import { editsBetween } from './noise/edits.ts';

export interface ShownRecord {
  title: string;
  /** Its own page, if it links to one. */
  link: string | undefined;
  fields: Record<string, string>;
  /** What its own page adds, if a watch has fetched that. */
  details?: Record<string, string>;
}

export interface ChangedRecord extends ShownRecord {
  changes: { field: string; before: string; after: string }[];
}

export interface RecordChanges {
  added: ShownRecord[];
  removed: ShownRecord[];
  changed: ChangedRecord[];
}

/** A key is filled in and distinct for nearly every record. */
const MIN_KEY_SHARE = 0.9;

/** With no key in common, two records are one if their titles are this alike and half their other fields agree. */
const MIN_TITLE_LIKENESS = 0.8;

/** Bounds the comparisons among records that no key pairs. */
const MAX_UNKEYED = 200;

type ColumnPair = readonly [before: Column, after: Column];

export function compareRecords(before: Table, after: Table): RecordChanges {
  const columns = shownColumns(after).flatMap((column): ColumnPair[] => {
    const old =
      before.columns.find(({ key }) => key === column.key) ??
      before.columns.find(({ name, kind }) => name === column.name && kind === column.kind);
    return old ? [[old, column]] : [];
  });
  const partners = pairRows(before, after, columns);
  const paired = new Set(partners.values());
  const rowsOf = (table: Table): number[] => Array.from({ length: table.rowCount }, (_, row) => row);
  return {
    added: rowsOf(after)
      .filter((row) => !partners.has(row))
      .map(recordReader(after)),
    removed: rowsOf(before)
      .filter((row) => !paired.has(row))
      .map(recordReader(before)),
    changed: [...partners]
      .toSorted(([a], [b]) => a - b)
      .flatMap(([row, oldRow]) => {
        const changes = columns
          .filter((pair) => differs(pair, oldRow, row))
          .map(([old, now]) => ({ field: now.name, before: old.cells[oldRow], after: now.cells[row] }));
        return changes.length > 0 ? [{ ...recordReader(after)(row), changes }] : [];
      }),
  };
}

function valueAt({ kind, cells }: Column, row: number): string {
  return kind === 'link' && cells[row] ? targetOf(cells[row]) : cells[row];
}

/** An image's address is left out: lazy loading and caches change it while the picture stays. */
function differs([old, now]: ColumnPair, oldRow: number, row: number): boolean {
  if (old.cells[oldRow] === now.cells[row] || now.kind === 'image' || (isRank(old) && isRank(now)))
    return false;
  if (now.kind === 'link') return valueAt(old, oldRow) !== valueAt(now, row);
  return editsBetween(old.cells[oldRow], now.cells[row], now.name).some(({ reason }) => !reason);
}

const ranks = new WeakMap<Column, boolean>();

function isRank(column: Column): boolean {
  return getOrCompute(ranks, column, () => countsRows(column));
}

function countsRows({ cells }: Column): boolean {
  const first = Number.parseInt(cells[0]?.replace('#', ''));
  return (
    cells.length > 2 &&
    first <= 1 &&
    cells.every(
      (cell, row) => /^#?\d+\.?$/.test(cell) && Number.parseInt(cell.replace('#', '')) === first + row,
    )
  );
}

/** From new rows to old ones: equal rows first, then by each key in turn, then by likeness. */
function pairRows(before: Table, after: Table, columns: readonly ColumnPair[]): Map<number, number> {
  const partners = new Map<number, number>();
  const oldRows = new Set(Array.from({ length: before.rowCount }, (_, row) => row));
  const newRows = (): number[] =>
    Array.from({ length: after.rowCount }, (_, row) => row).filter((row) => !partners.has(row));
  const pair = (row: number, oldRow: number | undefined): void => {
    if (oldRow !== undefined && oldRows.delete(oldRow)) partners.set(row, oldRow);
  };
  const pairBy = (keys: readonly ColumnPair[]): void => {
    const keyOf = (side: 0 | 1, row: number): string =>
      keys.map((each) => valueAt(each[side], row)).join('\n');
    const waiting = groupBy([...oldRows].toReversed(), (row) => keyOf(0, row));
    for (const row of newRows()) if (keyOf(1, row).trim()) pair(row, waiting.get(keyOf(1, row))?.pop());
  };
  // A page about one thing has one record, whatever has changed in it.
  if (before.rowCount === 1 && after.rowCount === 1 && after.isOneRecord) pair(0, 0);
  const compared = columns.filter(([, now]) => now.kind !== 'image' && !isRank(now));
  pairBy(compared);
  const keys = keysAmong(compared);
  for (const key of keys) pairBy([key]);
  const title = compared.find(([, now]) => now === titleColumn(after));
  if (title && !keys.some(([, now]) => now.kind === 'link')) {
    const candidates = [...oldRows].slice(0, MAX_UNKEYED);
    const digits = (text: string): string => text.replace(/\D/g, '');
    for (const row of newRows().slice(0, MAX_UNKEYED)) {
      const agreement = (oldRow: number): number => {
        const [was, is] = [title[0].cells[oldRow], title[1].cells[row]];
        const isAlike =
          oldRows.has(oldRow) && digits(was) === digits(is) && textSimilarity(was, is) >= MIN_TITLE_LIKENESS;
        return isAlike ? shareOf(compared, (each) => each === title || !differs(each, oldRow, row)) : 0;
      };
      const best = maxBy(candidates, agreement);
      if (best !== undefined && agreement(best) >= 0.5) pair(row, best);
    }
  }
  return partners;
}

/** The first link that tells records apart, and the first text that does: an id or a title. A price or a date never is a key. */
function keysAmong(columns: readonly ColumnPair[]): ColumnPair[] {
  const tellsApart = (column: Column): boolean =>
    new Set(column.cells.map((_, row) => valueAt(column, row)).filter(Boolean)).size >=
    column.cells.length * MIN_KEY_SHARE;
  const usable = columns.filter((pair) => pair.every(tellsApart));
  const isName = ([, { kind, name }]: ColumnPair): boolean =>
    kind === 'text' || (kind === 'number' && /\b(?:id|no|nr|sku|code|case|docket)\b|#/i.test(name));
  const leading = columns.find(isName);
  return [
    usable.find(([, { kind }]) => kind === 'link'),
    leading && usable.includes(leading) ? leading : undefined,
  ].filter((pair) => pair !== undefined);
}

function titleColumn(table: Table): Column | undefined {
  const columns = shownColumns(table);
  return (
    columns.find(({ kind, name }) => kind === 'text' && /title|name/i.test(name)) ??
    columns.find(({ kind, cells }) => kind === 'text' && /\p{L}{3}|\p{Lo}/u.test(cells[0] ?? '')) ??
    columns[0]
  );
}

export function allRecords(table: Table): ShownRecord[] {
  const recordAt = recordReader(table);
  return Array.from({ length: table.rowCount }, (_, row) => recordAt(row));
}

function recordReader(table: Table): (row: number) => ShownRecord {
  const columns = shownColumns(table);
  const [title, link] = [titleColumn(table), columns.find(({ kind }) => kind === 'link')];
  return (row) => ({
    title: title?.cells[row] || (columns.find(({ cells }) => cells[row])?.cells[row] ?? ''),
    link: link?.cells[row] || undefined,
    fields: Object.fromEntries(columns.map(({ name, cells }) => [name, cells[row]])),
  });
}
