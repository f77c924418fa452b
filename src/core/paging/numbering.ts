// Reads page numbers from a row of numbered links, and from addresses.

import { shareOf } from '../iterables.ts';
import { NO_NODE, type NodeId, type Page, type PageNode, type Span } from '../page/page.ts';
import { closest, commonAncestor, findShown, indexOfSpanAt, spanOf } from '../page/tree.ts';
import type { PageControl } from './controls.ts';
import { readPageNumber } from './wording.ts';

export interface Numbering {
  /** These are the controls that lead to the page after the current one. */
  following: Set<PageControl>;
  /** This is where the page after that one is, if a link says so. */
  afterNext: string | undefined;
  /** The numbers promise this many pages, the current one included. */
  pagesLeft: number;
  /** These are the elements that hold the rows. */
  rows: Span[];
}

/** A pager's numbers lie within this many nodes of each other. */
const MAX_GAP = 12;
/** A longer run of consecutive numbers from 1 may be the days of a calendar. */
const MAX_UNNAMED_RUN = 27;
const CURRENT = /(?:^|[\s_-])(?:activ[eo]?|current|selected|curr?|on|now)(?![a-z:])/i;
const PAGE_PARAMETER =
  /^(?:p|pg|pn|pa?ge?d?[_-]?(?:no|num|number|index|id)?|\w*[_[]page\]?|currentpage|seite|pagina|strona|stran|start\w*|offset|from|first|skip|b|o)$/i;

interface PagerNumber {
  id: NodeId;
  number: number;
  control: PageControl | undefined;
}

export function readNumbering(
  page: Page,
  controls: readonly PageControl[],
  records: readonly Span[],
): Numbering {
  const numbering: Numbering = { following: new Set(), afterNext: undefined, pagesLeft: 0, rows: [] };
  for (const row of groupIntoPagers(page, findPagerNumbers(page, controls, records))) {
    const current = findCurrentPage(page, row);
    const controlFor = (number: number): PageControl | undefined =>
      row.find((entry) => entry.number === number)?.control;
    const holder = commonAncestor(page, row[0].id, row[row.length - 1].id);
    numbering.rows.push(spanOf(page, Math.max(0, page.nodes[holder].parent)));
    const next = current === undefined ? undefined : controlFor(current + 1);
    if (current === undefined || !next) continue;
    numbering.following.add(next);
    numbering.afterNext ??= controlFor(current + 2)?.url || undefined;
    numbering.pagesLeft = Math.max(numbering.pagesLeft, row[row.length - 1].number - current + 1);
  }
  return numbering;
}

function findPagerNumbers(
  page: Page,
  controls: readonly PageControl[],
  records: readonly Span[],
): PagerNumber[] {
  const spans = controls.map(({ id }) => spanOf(page, id));
  const plain = findShown(page, spanOf(page, 0), ({ text }) => text !== '' && text.length <= MAX_GAP)
    .filter((id) => indexOfSpanAt(spans, id) < 0 && indexOfSpanAt(records, id) < 0)
    .map((id) => ({ id, number: readPageNumber(page.nodes[id].text.trim()), control: undefined }));
  const linked = controls.map((control) => ({
    id: control.id,
    number: readPageNumber(control.labels[0] ?? ''),
    control,
  }));
  return [...plain, ...linked]
    .flatMap(({ number, ...entry }) => (number === undefined ? [] : [{ ...entry, number }]))
    .toSorted((a, b) => a.id - b.id);
}

/** Returns runs of rising numbers close together, of which two are consecutive and most can be clicked. */
function groupIntoPagers(page: Page, entries: readonly PagerNumber[]): PagerNumber[][] {
  const rows: PagerNumber[][] = [];
  for (const [index, entry] of entries.entries()) {
    const before = entries[index - 1];
    if (before && entry.number > before.number && entry.id - page.nodes[before.id].end <= MAX_GAP)
      rows[rows.length - 1].push(entry);
    else rows.push([entry]);
  }
  return rows.filter((row) => {
    const isYears = row[0].number > 1900 && row[0].number < 2100;
    const isDays =
      row.length > MAX_UNNAMED_RUN &&
      row[row.length - 1].number <= 31 &&
      closest(page, row[0].id, ({ tag }) => tag === 'td') !== NO_NODE;
    const isConsecutive = row.some((entry, index) => entry.number + 1 === row[index + 1]?.number);
    return (
      isConsecutive && !isYears && !isDays && shareOf(row, ({ control }) => control !== undefined) >= 0.5
    );
  });
}

function findCurrentPage(page: Page, row: readonly PagerNumber[]): number | undefined {
  const around = ({ id }: PagerNumber): PageNode[] => [
    page.nodes[id],
    page.nodes[page.nodes[id].parent],
    page.nodes[id + 1] ?? page.nodes[id],
  ];
  const isMarked = ({ attributes }: PageNode): boolean =>
    (attributes['aria-current'] ?? 'false') !== 'false' || CURRENT.test(attributes.class ?? '');
  const tests: ((entry: PagerNumber) => boolean)[] = [
    (entry) => around(entry).some(isMarked),
    ({ control }) => !control || control.isDisabled,
    ({ control }) => !control?.url || control.url === page.url,
    ({ control }) => control !== undefined && countPagesBetween(page.url, control.url) === 0,
  ];
  const found = tests.map((test) => row.filter(test)).find(({ length }) => length === 1)?.[0].number;
  return (
    found ??
    (row[0].number <= 2 &&
    readPageNumbers(page.url).size === 0 &&
    row.every(({ control }) => control && readPageNumbers(control.url).size > 0)
      ? 1
      : undefined)
  );
}

/** Returns the parts of an address that count pages or records, by name. */
function readPageNumbers(address: string): Map<string, number> {
  if (!URL.canParse(address, 'https://relative.invalid/')) return new Map();
  const { searchParams, pathname } = new URL(address, 'https://relative.invalid/');
  const numbers = [...searchParams].filter(
    ([name, value]) => PAGE_PARAMETER.test(name) && /^\d{1,7}$/.test(value),
  );
  const inPath = /[/_-](?:page|p|seite|pagina)[/_-]?(\d{1,5})(?:\/|\.\w+)?$/i.exec(pathname)?.[1];
  return new Map(
    [...numbers, ...(inPath ? [['/', inPath]] : [])].map(([name, value]) => [name, Number(value)]),
  );
}

/**
 * Returns a positive number if a link leads to a later page, a negative one if to an earlier, and undefined if its
 * address does not say.
 */
export function countPagesBetween(from: string, to: string): number | undefined {
  const [here, there] = [readPageNumbers(from), readPageNumbers(to)];
  const steps = [...there].map(([name, number]) => number - (here.get(name) ?? Math.min(1, number)));
  return steps.length === 0 ? undefined : (steps.find((step) => step !== 0) ?? 0);
}
