// Applies rules to tokens: STALKER's landmark automata.
import { countBelow } from '../../iterables.ts';
import { readJsonLdFacts } from '../../page/json-ld.ts';
import { Kind } from '../../page/words.ts';
import { meets, type Range, type Tokens } from '../tokens.ts';
import { type Value, valueOf, type ValueType } from '../values.ts';
import { selectorTest } from './css.ts';
import { matchesOf } from './landmarks.ts';
import type { Disjunct, Locator, Rule, Step } from './rule.ts';

/** Where a rule has got to, within the range that it may not leave. */
export interface Cursor extends Range {
  /** A step forward searches from here, and a step back from `behind`. */
  position: number;
  behind: number;
  /** Where the last landmark ended, and how many others it had to choose from. */
  passed: number;
  rivals: number;
}

export function cursorIn({ start, end }: Range): Cursor {
  return { start, end, position: start, behind: end, passed: start, rivals: 0 };
}

export function advance(
  tokens: Tokens,
  cursor: Cursor,
  { direction, landing, landmark, nth }: Step,
): Cursor | undefined {
  const { starts, length } = matchesOf(tokens, landmark);
  const isForward = direction === 'Skip';
  const low = countBelow(starts, isForward ? cursor.position : cursor.start);
  const high = countBelow(starts, (isForward ? cursor.end : cursor.behind) - length + 1);
  const stride = isForward ? 1 : -1;
  let index = isForward ? low : high - 1;
  if (nth) {
    const element = tokens.elementAt(isForward ? cursor.position : cursor.behind);
    for (let left = nth; low <= index && index < high; index += stride) {
      if (tokens.elementAt(starts[index]) === element && --left === 0) break;
    }
  }
  if (index < low || index >= high) return undefined;
  const [behind, passed, rivals] = [starts[index], starts[index] + length, high - low - 1];
  if (landing !== 'Into')
    return {
      start: cursor.start,
      end: cursor.end,
      position: landing === 'To' ? passed : behind,
      behind,
      passed,
      rivals,
    };
  const end = endOfElement(tokens, passed, cursor.end);
  return { start: passed, end, position: passed, behind: end, passed, rivals };
}

export function follow(tokens: Tokens, from: Cursor, steps: readonly Step[]): Cursor | undefined {
  let cursor: Cursor | undefined = from;
  for (let index = 0; cursor && index < steps.length; index++) cursor = advance(tokens, cursor, steps[index]);
  return cursor;
}

function endOfElement(tokens: Tokens, position: number, limit: number): number {
  return Math.max(position, Math.min(limit, tokens.inside(tokens.elementAt(position)).end));
}

/** A range, and where the search for the next one resumes. */
type Located = Range & { next: number };

/** From where the start rule left off. A lone, uncounted `Until` whose landmark never comes runs to the element's end. */
export function finishAt(
  tokens: Tokens,
  from: Cursor,
  steps: readonly Step[],
  isSeparated = false,
): Located | undefined {
  const start = from.position;
  const end = endOfElement(tokens, start, from.end);
  const whole = { start, end, next: end + 1 };
  if (steps.length === 0) return whole;
  const isOpenEnded = steps.length === 1 && steps[0].landing === 'Until' && !steps[0].nth;
  // A range is never empty, so a list's items can each run until the next one's landmark.
  const first = isOpenEnded ? start + 1 : start;
  // Only an end rule of several steps may leave this element.
  const cursor = follow(tokens, cursorIn({ start: first, end: steps.length > 1 ? from.end : end }), steps);
  if (!cursor) return isOpenEnded ? whole : undefined;
  // With no start rule, the landmark is a separator and is passed. Otherwise it may begin the next item.
  return { start, end: cursor.position, next: isSeparated ? cursor.passed : cursor.position };
}

export function locate(
  tokens: Tokens,
  scope: Range,
  locator: Locator,
  from = scope.start,
): Located | undefined {
  if ('jsonLd' in locator) return undefined;
  if ('css' in locator) return select(tokens, scope, locator.css, from);
  const cursor = follow(tokens, cursorIn({ start: from, end: scope.end }), locator.start);
  return cursor && finishAt(tokens, cursor, locator.end, locator.start.length === 0);
}

function select(tokens: Tokens, scope: Range, selector: string, from: number): Located | undefined {
  const matches = selectorTest(tokens.page, selector, tokens.elementAt(scope.start));
  const isOwn = /^:scope\S*$/.test(selector) && from === scope.start && from > 0;
  for (let index = isOwn ? from - 1 : from; index < scope.end; index++) {
    if (tokens.kinds[index] !== Kind.open || !matches(tokens.nodes[index])) continue;
    const { start, end } = tokens.inside(tokens.nodes[index]);
    return { start, end, next: end + 1 };
  }
  return undefined;
}

/** Applies a locator again and again, each time from where the last range ended. */
function iterate(tokens: Tokens, scope: Range, locator: Locator): Range[] {
  const ranges: Range[] = [];
  for (let from = scope.start; from < scope.end;) {
    const found = locate(tokens, scope, locator, from);
    if (!found) break;
    ranges.push({ start: found.start, end: found.end });
    from = Math.max(found.next, from + 1);
  }
  return ranges;
}

/** A list may lie in several containers, unless its extraction rule counts its way to one. */
export function itemsOf(tokens: Tokens, scope: Range, disjunct: Disjunct): Range[] {
  const [outer, inner] = disjunct;
  if (disjunct.length === 1) return iterate(tokens, scope, outer);
  const counts = 'start' in outer && (outer.start.length === 0 || outer.start.some(({ nth }) => nth));
  const containers = counts ? [locate(tokens, scope, outer) ?? []].flat() : iterate(tokens, scope, outer);
  return containers.flatMap((container) => iterate(tokens, container, inner));
}

/** In order. Where two disjuncts' items overlap, the one that begins first stands. */
export function findItems(tokens: Tokens, scope: Range, rule: Rule): Range[] {
  const all = rule
    .flatMap((disjunct) => itemsOf(tokens, scope, disjunct))
    .toSorted((a, b) => a.start - b.start);
  const items: Range[] = [];
  for (const item of all) {
    const last = items.at(-1);
    if (!last || (!meets(last, item) && last.start !== item.start)) items.push(item);
  }
  return items;
}

export function findValue(tokens: Tokens, scope: Range, rule: Rule, type: ValueType): Value | undefined {
  for (const disjunct of rule) {
    const fact = 'jsonLd' in disjunct[0] && factValue(tokens, disjunct[0].jsonLd);
    if (fact) return fact;
    const range = disjunct.reduce<Range | undefined>(
      (outer, locator) => outer && locate(tokens, outer, locator),
      scope,
    );
    const value = range && valueOf(tokens, range, type);
    if (value) return value;
  }
  return undefined;
}

/** JSON-LD is not among the tokens, so its values are placed where the page begins. */
function factValue(tokens: Tokens, path: string): Value | undefined {
  const text = readJsonLdFacts(tokens.page).values.get(path);
  return text === undefined ? undefined : { text, range: { start: 0, end: 1 } };
}
