// Compares two tables of records, by a key that it works out for itself.
import { groupBy, maxBy, getOrCompute, shareOf } from '../iterables.ts';
import { textSimilarity } from '../page/text.ts';
import { type Column, shownColumns, type Table } from '../tables/table.ts';
import { createIdentifier, identifyLink } from './identity.ts';
import { diffWords } from './noise/edits.ts';

export interface ShownRecord {
  title: string;
  /** This is the address of the record's own page, if it links to one. */
  link: string | undefined;
  fields: Record<string, string>;
  /** These are the fields of the record's own page, if a watch has fetched that. */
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

/** With no key in common, two records are one if their titles are this alike and this share of their fields agree. */
const MIN_TITLE_SIMILARITY = 0.8;
const MIN_FIELD_AGREEMENT = 0.5;

/** This bounds the comparisons among records that no key pairs. */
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
      .map(createRecordReader(after)),
    removed: rowsOf(before)
      .filter((row) => !paired.has(row))
      .map(createRecordReader(before)),
    changed: [...partners]
      .toSorted(([a], [b]) => a - b)
      .flatMap(([row, oldRow]) => {
        const changes = columns
          .filter((pair) => differs(pair, oldRow, row))
          .map(([old, now]) => ({ field: now.name, before: old.cells[oldRow], after: now.cells[row] }));
        return changes.length > 0 ? [{ ...createRecordReader(after)(row), changes }] : [];
      }),
  };
}

function valueAt({ kind, cells }: Column, row: number): string {
  return kind === 'link' && cells[row] ? identifyLink(cells[row]) : cells[row];
}

/** An image's address is left out: lazy loading and caches change it while the picture stays. */
function differs([old, now]: ColumnPair, oldRow: number, row: number): boolean {
  if (old.cells[oldRow] === now.cells[row] || now.kind === 'image' || (isRank(old) && isRank(now)))
    return false;
  if (now.kind === 'link') return valueAt(old, oldRow) !== valueAt(now, row);
  return diffWords(old.cells[oldRow], now.cells[row], now.name).some(({ reason }) => !reason);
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

/** Maps new rows to old ones: first those with the same identity, then changed ones by each key in turn, then by a similar title. */
function pairRows(before: Table, after: Table, columns: readonly ColumnPair[]): Map<number, number> {
  const partners = new Map<number, number>();
  const oldRows = new Set(Array.from({ length: before.rowCount }, (_, row) => row));
  const newRows = (): number[] =>
    Array.from({ length: after.rowCount }, (_, row) => row).filter((row) => !partners.has(row));
  const pair = (row: number, oldRow: number | undefined): void => {
    if (oldRow !== undefined && oldRows.delete(oldRow)) partners.set(row, oldRow);
  };
  const pairBy = (keys: readonly ColumnPair[]): void => {
    const identify = createIdentifier(keys.map(([, { name, kind }]) => ({ name, type: kind })));
    const readCells = (side: 0 | 1, row: number): string[] => keys.map((each) => each[side].cells[row]);
    const waiting = groupBy([...oldRows].toReversed(), (row) => identify(readCells(0, row)));
    for (const row of newRows()) {
      const cells = readCells(1, row);
      if (cells.some((cell) => cell.trim())) pair(row, waiting.get(identify(cells))?.pop());
    }
  };
  // A page about one thing has one record, whatever has changed in it.
  if (before.rowCount === 1 && after.rowCount === 1 && after.isOneRecord) pair(0, 0);
  const compared = columns.filter(([, now]) => now.kind !== 'image' && !isRank(now));
  pairBy(compared);
  const keys = findKeyColumns(compared);
  for (const key of keys) pairBy([key]);
  const title = compared.find(([, now]) => now === findTitleColumn(after));
  if (title && !keys.some(([, now]) => now.kind === 'link')) {
    const candidates = [...oldRows].slice(0, MAX_UNKEYED);
    const digits = (text: string): string => text.replace(/\D/g, '');
    for (const row of newRows().slice(0, MAX_UNKEYED)) {
      const agreement = (oldRow: number): number => {
        const [was, is] = [title[0].cells[oldRow], title[1].cells[row]];
        const isAlike =
          oldRows.has(oldRow) &&
          digits(was) === digits(is) &&
          textSimilarity(was, is) >= MIN_TITLE_SIMILARITY;
        return isAlike ? shareOf(compared, (each) => each === title || !differs(each, oldRow, row)) : 0;
      };
      const best = maxBy(candidates, agreement);
      if (best !== undefined && agreement(best) >= MIN_FIELD_AGREEMENT) pair(row, best);
    }
  }
  return partners;
}

/**
 * Returns the first link that tells records apart, and the first text that does: an id or a title. A price or a date
 * never is a key.
 */
function findKeyColumns(columns: readonly ColumnPair[]): ColumnPair[] {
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

function findTitleColumn(table: Table): Column | undefined {
  const columns = shownColumns(table);
  return (
    columns.find(({ kind, name }) => kind === 'text' && /title|name/i.test(name)) ??
    columns.find(({ kind, cells }) => kind === 'text' && /\p{L}{3}|\p{Lo}/u.test(cells[0] ?? '')) ??
    columns[0]
  );
}

export function listRecords(table: Table): ShownRecord[] {
  const recordAt = createRecordReader(table);
  return Array.from({ length: table.rowCount }, (_, row) => recordAt(row));
}

function createRecordReader(table: Table): (row: number) => ShownRecord {
  const columns = shownColumns(table);
  const [title, link] = [findTitleColumn(table), columns.find(({ kind }) => kind === 'link')];
  return (row) => ({
    title: title?.cells[row] || (columns.find(({ cells }) => cells[row])?.cells[row] ?? ''),
    link: link?.cells[row] || undefined,
    fields: Object.fromEntries(columns.map(({ name, cells }) => [name, cells[row]])),
  });
}
