// Page numbers: in a row of numbered links, and in addresses.

import { shareOf } from '../iterables.ts';
import { NO_NODE, type NodeId, type Page, type PageNode, type Span } from '../page/page.ts';
import { closest, commonAncestor, findShown, indexOfSpanAt, spanOf } from '../page/tree.ts';
import type { Control } from './controls.ts';
import { numberSaid } from './wording.ts';

export interface Numbering {
  /** The controls that lead to the page after the current one. */
  following: Set<Control>;
  /** Where the page after that one is, if a link says so. */
  afterNext: string | undefined;
  /** How many pages the numbers promise, the current one included. */
  pagesLeft: number;
  /** The elements that hold the rows. */
  rows: Span[];
}

/** A pager's numbers lie within this many nodes of each other. */
const MAX_GAP = 12;
/** A longer run of consecutive numbers from 1 may be the days of a calendar. */
const MAX_UNNAMED_RUN = 27;
const CURRENT = /(?:^|[\s_-])(?:activ[eo]?|current|selected|curr?|on|now)(?![a-z:])/i;
const PAGE_PARAMETER =
  /^(?:p|pg|pn|pa?ge?d?[_-]?(?:no|num|number|index|id)?|\w*[_[]page\]?|currentpage|seite|pagina|strona|stran|start\w*|offset|from|first|skip|b|o)$/i;

interface Entry {
  id: NodeId;
  number: number;
  control: Control | undefined;
}

export function numberingOn(page: Page, controls: readonly Control[], records: readonly Span[]): Numbering {
  const numbering: Numbering = { following: new Set(), afterNext: undefined, pagesLeft: 0, rows: [] };
  for (const row of rowsOfNumbers(page, entriesOn(page, controls, records))) {
    const current = currentIn(page, row);
    const controlFor = (number: number): Control | undefined =>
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

function entriesOn(page: Page, controls: readonly Control[], records: readonly Span[]): Entry[] {
  const spans = controls.map(({ id }) => spanOf(page, id));
  const plain = findShown(page, spanOf(page, 0), ({ text }) => text !== '' && text.length <= MAX_GAP)
    .filter((id) => indexOfSpanAt(spans, id) < 0 && indexOfSpanAt(records, id) < 0)
    .map((id) => ({ id, number: numberSaid(page.nodes[id].text.trim()), control: undefined }));
  const linked = controls.map((control) => ({
    id: control.id,
    number: numberSaid(control.labels[0] ?? ''),
    control,
  }));
  return [...plain, ...linked]
    .flatMap(({ number, ...entry }) => (number === undefined ? [] : [{ ...entry, number }]))
    .toSorted((a, b) => a.id - b.id);
}

/** Runs of rising numbers close together, of which two are consecutive and most can be clicked. */
function rowsOfNumbers(page: Page, entries: readonly Entry[]): Entry[][] {
  const rows: Entry[][] = [];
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

function currentIn(page: Page, row: readonly Entry[]): number | undefined {
  const around = ({ id }: Entry): PageNode[] => [
    page.nodes[id],
    page.nodes[page.nodes[id].parent],
    page.nodes[id + 1] ?? page.nodes[id],
  ];
  const isMarked = ({ attributes }: PageNode): boolean =>
    (attributes['aria-current'] ?? 'false') !== 'false' || CURRENT.test(attributes.class ?? '');
  const tests: ((entry: Entry) => boolean)[] = [
    (entry) => around(entry).some(isMarked),
    ({ control }) => !control || control.isDisabled,
    ({ control }) => !control?.url || control.url === page.url,
    ({ control }) => control !== undefined && stepBetween(page.url, control.url) === 0,
  ];
  const found = tests.map((test) => row.filter(test)).find(({ length }) => length === 1)?.[0].number;
  return (
    found ??
    (row[0].number <= 2 &&
    pageNumbersIn(page.url).size === 0 &&
    row.every(({ control }) => control && pageNumbersIn(control.url).size > 0)
      ? 1
      : undefined)
  );
}

/** The parts of an address that count pages or records, by name. */
function pageNumbersIn(address: string): Map<string, number> {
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

/** Above zero if a link leads to a later page, below if to an earlier one; nothing if its address does not say. */
export function stepBetween(from: string, to: string): number | undefined {
  const [here, there] = [pageNumbersIn(from), pageNumbersIn(to)];
  const steps = [...there].map(([name, number]) => number - (here.get(name) ?? Math.min(1, number)));
  return steps.length === 0 ? undefined : (steps.find((step) => step !== 0) ?? 0);
}
