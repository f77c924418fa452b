// Finds each field of a record again, by weighing every slot that it could be in.
import { maxBy, meanOf, shareOf, sampleEvenly } from '../../iterables.ts';
import { normalizeText } from '../../page/text.ts';
import { type FieldPath, keyOfPath } from '../catalog.ts';
import { extractIn } from '../extract.ts';
import type { Scope } from '../learning/lesson.ts';
import { findText, trimmed } from '../learning/occurrences.ts';
import { holds, meets, type Range } from '../tokens.ts';
import { valueOf } from '../values.ts';
import type { Field, ListField, ValueField } from '../wrapper.ts';
import type { Likeness } from '../verification/likeness.ts';
import { filledAmong, type Holding, textsIn } from '../verification/observations.ts';
import { sourcesLike } from '../verification/profile/metadata.ts';
import { cutsOf } from './cuts.ts';
import { weighContext, weighValues } from './evidence.ts';
import { listSlots } from './lists.ts';
import { distinct, repeatedSlots, singleSlots, type Slot } from './slots.ts';

export interface Option {
  holdings: Holding[];
  score: number;
}

export interface Relocation extends Option {
  path: FieldPath;
  field: Field;
  /** The best other reading of a value, or the next best list. */
  rival?: Option;
  /** For a list: the items that were studied, by the index of their scope, and its fields within those. */
  items: (Scope & { owner: number })[];
  inner: Relocation[];
}

export interface Search {
  likenessAt(path: FieldPath): Likeness | undefined;
  /** The keys of the fields whose rules still pass verification. */
  healthy: ReadonlySet<string>;
}

/** Slots whose surroundings are weighed, and the best of those that are tried cut. */
const SHORTLIST = 60;
const MAX_CUT = 150;

/** Items studied in each candidate list, and in the chosen one. */
const GLANCE = 8;
const STUDY = 40;

/** In tokens, against the old values' characters: no longer element is worth reading. */
const MAX_GROWTH = 4;

/** For the slot that rules which pass verification still find. */
const SURVIVOR_BONUS = 3;

/** For each doubling of a list's length up to its usual one: of two lists that look right, the longer is whole. */
const LENGTH_WEIGHT = 1.5;

export function relocate(
  fields: readonly Field[],
  scopes: readonly Scope[],
  search: Search,
  above: FieldPath = [],
  study = STUDY,
): Relocation[] {
  const options = new Map(
    fields.flatMap((field) =>
      field.type === 'list'
        ? []
        : [[field, optionsFor(field, scopes, search, [...above, field.name])] as const],
    ),
  );
  const chosen = assign(options);
  return fields.map((field) => {
    const path = [...above, field.name];
    if (field.type === 'list') return relocateList(field, scopes, search, path, study);
    const best = chosen.get(field) ?? nowhere(scopes);
    const rival = rivalOf(field, best, options, chosen);
    return { ...best, path, field, rival, items: [], inner: [] };
  });
}

function nowhere(scopes: readonly Scope[]): Option {
  return {
    holdings: scopes.map(({ tokens, range }) => ({ tokens, scope: range, values: [] })),
    score: -Infinity,
  };
}

/** A place that another field has taken is a rival by what the two would lose in changing places. */
function rivalOf(
  field: ValueField,
  best: Option,
  options: ReadonlyMap<ValueField, Option[]>,
  chosen: ReadonlyMap<ValueField, Option>,
): Option | undefined {
  const rivals = (options.get(field) ?? [])
    .filter((option) => !isSameReading(option, best))
    .map((option) => {
      const [owner, taken] =
        [...chosen].find(
          ([other, theirs]) => other !== field && other.type === field.type && clashes(theirs, option),
        ) ?? [];
      if (!owner || !taken) return option;
      const exchanged = options.get(owner)?.find((each) => clashes(each, best))?.score ?? -Infinity;
      return { ...option, score: option.score + exchanged - taken.score };
    });
  return maxBy(rivals, ({ score }) => score);
}

/** The surest field chooses first, and no two fields take one place. */
function assign(options: ReadonlyMap<ValueField, Option[]>): Map<ValueField, Option> {
  const chosen = new Map<ValueField, Option>();
  const all = [...options].flatMap(([field, list]) => list.map((option) => ({ field, option })));
  for (const { field, option } of all.toSorted((a, b) => b.option.score - a.option.score)) {
    const isTaken = [...chosen].some(([other, taken]) => other.type === field.type && clashes(taken, option));
    if (!chosen.has(field) && !isTaken) chosen.set(field, option);
  }
  return chosen;
}

function clashes(a: Option, b: Option): boolean {
  return (
    a.holdings[0].tokens === b.holdings[0].tokens &&
    shareOf(filledAmong(b.holdings), (holding) => {
      const theirs = a.holdings[b.holdings.indexOf(holding)].values;
      return theirs.some(({ range }) => meets(range, holding.values[0].range));
    }) > 0.5
  );
}

/** The same texts again, or a wider or narrower cut of the same place. */
function isSameReading(a: Option, b: Option): boolean {
  const theirs = new Set(textsIn(b.holdings).map(normalizeText));
  return (
    shareOf(textsIn(a.holdings), (text) => theirs.has(normalizeText(text))) > 0.5 ||
    clashes(a, b) ||
    clashes(b, a)
  );
}

/** Best first. */
function optionsFor(field: ValueField, scopes: readonly Scope[], search: Search, path: FieldPath): Option[] {
  const likeness = search.likenessAt(path);
  if (!likeness) return [];
  const [{ profile }, isOnPage] = [likeness, path.length === 1];
  const longest = MAX_GROWTH * Math.exp(Number.parseFloat(profile.means)) + SHORTLIST;
  const weigh = (slots: readonly Slot[]): (Option & { slot: Slot })[] =>
    slots
      .filter(
        (slot) =>
          shareOf(slot.flat(), ({ start, end }) => field.type === 'text' && end - start > longest) < 0.5,
      )
      .map((slot) => {
        const holdings = scopes.map(({ tokens, range }, index) => ({
          tokens,
          scope: range,
          values: slot[index].flatMap((each) => valueOf(tokens, each, field.type) ?? []),
        }));
        return { slot, holdings, score: weighValues(field, likeness, holdings, isOnPage) };
      })
      .filter(({ score }) => score > -Infinity)
      .toSorted((a, b) => b.score - a.score);
  const whole = weigh(
    distinct([
      ...(field.many ? repeatedSlots(scopes, field.type) : []),
      ...(field.many && !isOnPage ? [] : singleSlots(scopes, field.type)),
      ...(isOnPage ? witnessedSlots(scopes[0], profile.sources) : []),
    ]),
  );
  const cut =
    field.type === 'text'
      ? weigh(
          whole
            .slice(0, isOnPage ? undefined : MAX_CUT)
            .flatMap(({ slot }) => cutsOf(scopes, slot, profile.patterns)),
        )
      : [];
  const surviving = search.healthy.has(keyOfPath(path))
    ? weigh([survivorsOf(field, scopes)]).map((option) => ({
        ...option,
        score: option.score + SURVIVOR_BONUS,
      }))
    : [];
  const all = [...surviving, ...whole, ...cut].toSorted((a, b) => b.score - a.score);
  // A label or a name may single out one of many values that look alike.
  const plausible = all.filter(({ score }, rank) => rank < SHORTLIST || score > -1);
  return plausible
    .map(({ holdings, score }) => ({
      holdings,
      score: score + weighContext(field, likeness, holdings, isOnPage),
    }))
    .toSorted((a, b) => b.score - a.score)
    .slice(0, SHORTLIST);
}

/** Wherever the page shows what its metadata says, even in the middle of a text. */
function witnessedSlots({ tokens, range }: Scope, sources: readonly string[]): Slot[] {
  const body = {
    start: tokens.first[tokens.page.nodes.findIndex(({ tag }) => tag === 'body')] ?? range.start,
    end: range.end,
  };
  return sourcesLike(tokens.page, sources).flatMap(([text]) =>
    findText(tokens, text)
      .filter((found) => holds(body, found))
      .slice(0, SHORTLIST)
      .map((found) => [[found]]),
  );
}

function survivorsOf(field: Field, scopes: readonly Scope[]): Slot {
  return scopes.map(({ tokens, range }) => {
    const { values, lists } = extractIn(tokens, range, [field]);
    return (values.get(field.name) ?? lists.get(field.name) ?? []).map((found): Range =>
      field.type === 'text' ? trimmed(tokens, found.range) : found.range,
    );
  });
}

function relocateList(
  field: ListField,
  scopes: readonly Scope[],
  search: Search,
  path: FieldPath,
  study: number,
): Relocation {
  const profile = search.likenessAt(path)?.profile;
  const usual = profile ? profile.count / (profile.filled || 1) : 1;
  const read = (slot: Slot, count: number): Relocation => {
    const all = slot.flatMap((ranges, owner) =>
      ranges.map((range) => ({ tokens: scopes[owner].tokens, range, owner })),
    );
    const items = [...sampleEvenly(all, count)];
    const inner = relocate(field.fields, items, search, path, count);
    const filled = meanOf(inner, ({ holdings }) => filledAmong(holdings).length / items.length);
    const length = (Math.max(filled, 1 / items.length) * all.length) / scopes.length;
    const found = meanOf(inner, ({ score }) => Math.max(score, -2));
    return {
      path,
      field,
      items,
      inner,
      holdings: scopes.map(({ tokens, range }, index) => ({
        tokens,
        scope: range,
        values: slot[index].map((item) => ({ text: '', range: item })),
      })),
      score: found + LENGTH_WEIGHT * (Math.log2(Math.min(1, length / usual)) + Math.log2(length / usual) / 8),
    };
  };
  const slots = distinct([
    survivorsOf(field, scopes),
    ...listSlots(field, scopes, (leaf) => search.likenessAt(leaf), path),
  ]);
  const glanced = slots
    .map((slot) => ({ slot, score: read(slot, GLANCE).score }))
    .toSorted((a, b) => b.score - a.score);
  const finalists = glanced.slice(0, study > GLANCE ? 5 : 1).map(({ slot }) => read(slot, study));
  return maxBy(finalists, ({ score }) => score) ?? { ...nowhere(scopes), path, field, items: [], inner: [] };
}
