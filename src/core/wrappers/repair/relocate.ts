// Finds each field of a record again, by weighing every slot that it could be in.
import { maxBy, meanOf, shareOf, sampleEvenly } from '../../iterables.ts';
import { normalizeText } from '../../page/text.ts';
import { type FieldPath, keyOfPath } from '../model/catalog.ts';
import { extractIn } from '../rules/extract.ts';
import type { Scope } from '../learning/context.ts';
import { findText, trimToWords } from '../learning/occurrences.ts';
import { containsRange, rangesOverlap, type Range } from '../model/tokens.ts';
import { readValue } from '../model/values.ts';
import type { Field, ListField, ValueField } from '../model/wrapper.ts';
import type { ProfileMatcher } from '../verification/profile/matcher.ts';
import { keepFilled, type FieldValues, listTexts } from '../verification/profile/observations.ts';
import { findEquivalentSources } from '../verification/profile/metadata.ts';
import { proposeCuts } from './cuts.ts';
import { weighContext, weighValues } from './evidence.ts';
import { proposeListSlots } from './lists.ts';
import { dedupeSlots, findRepeatedSlots, findSingleSlots, type TemplateSlot } from './slots.ts';

export interface ScoredSlot {
  fieldValues: FieldValues[];
  score: number;
}

export interface Relocation extends ScoredSlot {
  path: FieldPath;
  field: Field;
  /** This is the best other reading of a value, or the next best list. */
  rival?: ScoredSlot;
  /** For a list, these are the sampled items, each with the index of its scope, and the list's fields within them. */
  items: (Scope & { owner: number })[];
  inner: Relocation[];
}

export interface RelocationContext {
  matcherAt(path: FieldPath): ProfileMatcher | undefined;
  /** These are the keys of the fields whose rules still pass verification. */
  healthy: ReadonlySet<string>;
}

/** This many slots have their surroundings weighed, and this many of the best are tried with cuts. */
const SHORTLIST = 60;
const MAX_CUT = 150;

/** This many items are sampled in each candidate list, and then in the best ones. */
const FIRST_PASS_ITEMS = 8;
const SECOND_PASS_ITEMS = 40;

/** An element is not worth reading if its tokens outnumber the old values' characters by more than this factor. */
const MAX_GROWTH = 4;

/** This is added for the slot that rules which pass verification still find. */
const OLD_RULES_BONUS = 3;

/**
 * This is added for each doubling of a list's length up to its usual one: of two lists that look right, the longer is
 * whole.
 */
const LENGTH_WEIGHT = 1.5;

export function relocate(
  fields: readonly Field[],
  scopes: readonly Scope[],
  context: RelocationContext,
  above: FieldPath = [],
  itemCount = SECOND_PASS_ITEMS,
): Relocation[] {
  const options = new Map(
    fields.flatMap((field) =>
      field.type === 'list'
        ? []
        : [[field, rankOptions(field, scopes, context, [...above, field.name])] as const],
    ),
  );
  const chosen = assign(options);
  return fields.map((field) => {
    const path = [...above, field.name];
    if (field.type === 'list') return relocateList(field, scopes, context, path, itemCount);
    const best = chosen.get(field) ?? createEmptyOption(scopes);
    const rival = findRunnerUp(field, best, options, chosen);
    return { ...best, path, field, rival, items: [], inner: [] };
  });
}

function createEmptyOption(scopes: readonly Scope[]): ScoredSlot {
  return {
    fieldValues: scopes.map(({ tokens, range }) => ({ tokens, scope: range, values: [] })),
    score: -Infinity,
  };
}

/** A place that another field has taken is a rival by what the two would lose in changing places. */
function findRunnerUp(
  field: ValueField,
  best: ScoredSlot,
  options: ReadonlyMap<ValueField, ScoredSlot[]>,
  chosen: ReadonlyMap<ValueField, ScoredSlot>,
): ScoredSlot | undefined {
  const rivals = (options.get(field) ?? [])
    .filter((option) => !isSameReading(option, best))
    .map((option) => {
      const [owner, taken] =
        [...chosen].find(
          ([other, theirs]) => other !== field && other.type === field.type && overlaps(theirs, option),
        ) ?? [];
      if (!owner || !taken) return option;
      const exchanged = options.get(owner)?.find((each) => overlaps(each, best))?.score ?? -Infinity;
      return { ...option, score: option.score + exchanged - taken.score };
    });
  return maxBy(rivals, ({ score }) => score);
}

/** The surest field chooses first, and no two fields take one place. */
function assign(options: ReadonlyMap<ValueField, ScoredSlot[]>): Map<ValueField, ScoredSlot> {
  const chosen = new Map<ValueField, ScoredSlot>();
  const all = [...options].flatMap(([field, list]) => list.map((option) => ({ field, option })));
  for (const { field, option } of all.toSorted((a, b) => b.option.score - a.option.score)) {
    const isTaken = [...chosen].some(
      ([other, taken]) => other.type === field.type && overlaps(taken, option),
    );
    if (!chosen.has(field) && !isTaken) chosen.set(field, option);
  }
  return chosen;
}

function overlaps(a: ScoredSlot, b: ScoredSlot): boolean {
  return (
    a.fieldValues[0].tokens === b.fieldValues[0].tokens &&
    shareOf(keepFilled(b.fieldValues), (scopeValues) => {
      const theirs = a.fieldValues[b.fieldValues.indexOf(scopeValues)].values;
      return theirs.some(({ range }) => rangesOverlap(range, scopeValues.values[0].range));
    }) > 0.5
  );
}

/** Tells whether two options have the same texts, or are a wider and a narrower cut of the same place. */
function isSameReading(a: ScoredSlot, b: ScoredSlot): boolean {
  const theirs = new Set(listTexts(b.fieldValues).map(normalizeText));
  return (
    shareOf(listTexts(a.fieldValues), (text) => theirs.has(normalizeText(text))) > 0.5 ||
    overlaps(a, b) ||
    overlaps(b, a)
  );
}

/** Returns the slots that a field might be in, best first. */
function rankOptions(
  field: ValueField,
  scopes: readonly Scope[],
  context: RelocationContext,
  path: FieldPath,
): ScoredSlot[] {
  const matcher = context.matcherAt(path);
  if (!matcher) return [];
  const [{ profile }, isOnPage] = [matcher, path.length === 1];
  const longest = MAX_GROWTH * Math.exp(Number.parseFloat(profile.means)) + SHORTLIST;
  const weigh = (slots: readonly TemplateSlot[]): (ScoredSlot & { slot: TemplateSlot })[] =>
    slots
      .filter(
        (slot) =>
          shareOf(slot.flat(), ({ start, end }) => field.type === 'text' && end - start > longest) < 0.5,
      )
      .map((slot) => {
        const fieldValues = scopes.map(({ tokens, range }, index) => ({
          tokens,
          scope: range,
          values: slot[index].flatMap((each) => readValue(tokens, each, field.type) ?? []),
        }));
        return { slot, fieldValues, score: weighValues(field, matcher, fieldValues, isOnPage) };
      })
      .filter(({ score }) => score > -Infinity)
      .toSorted((a, b) => b.score - a.score);
  const whole = weigh(
    dedupeSlots([
      ...(field.many ? findRepeatedSlots(scopes, field.type) : []),
      ...(field.many && !isOnPage ? [] : findSingleSlots(scopes, field.type)),
      ...(isOnPage ? findMetadataSlots(scopes[0], profile.sources) : []),
    ]),
  );
  const cut =
    field.type === 'text'
      ? weigh(
          whole
            .slice(0, isOnPage ? undefined : MAX_CUT)
            .flatMap(({ slot }) => proposeCuts(scopes, slot, profile.patterns)),
        )
      : [];
  const surviving = context.healthy.has(keyOfPath(path))
    ? weigh([applyOldRules(field, scopes)]).map((option) => ({
        ...option,
        score: option.score + OLD_RULES_BONUS,
      }))
    : [];
  const all = [...surviving, ...whole, ...cut].toSorted((a, b) => b.score - a.score);
  // A label or a name may single out one of many values that look alike.
  const plausible = all.filter(({ score }, rank) => rank < SHORTLIST || score > -1);
  return plausible
    .map(({ fieldValues, score }) => ({
      fieldValues,
      score: score + weighContext(field, matcher, fieldValues, isOnPage),
    }))
    .toSorted((a, b) => b.score - a.score)
    .slice(0, SHORTLIST);
}

/** Returns a slot wherever the page shows what its metadata says, even in the middle of a text. */
function findMetadataSlots({ tokens, range }: Scope, sources: readonly string[]): TemplateSlot[] {
  const body = {
    start: tokens.first[tokens.page.nodes.findIndex(({ tag }) => tag === 'body')] ?? range.start,
    end: range.end,
  };
  return findEquivalentSources(tokens.page, sources).flatMap(([text]) =>
    findText(tokens, text)
      .filter((found) => containsRange(body, found))
      .slice(0, SHORTLIST)
      .map((found) => [[found]]),
  );
}

function applyOldRules(field: Field, scopes: readonly Scope[]): TemplateSlot {
  return scopes.map(({ tokens, range }) => {
    const { values, lists } = extractIn(tokens, range, [field]);
    return (values.get(field.name) ?? lists.get(field.name) ?? []).map((found): Range =>
      field.type === 'text' ? trimToWords(tokens, found.range) : found.range,
    );
  });
}

function relocateList(
  field: ListField,
  scopes: readonly Scope[],
  context: RelocationContext,
  path: FieldPath,
  itemCount: number,
): Relocation {
  const profile = context.matcherAt(path)?.profile;
  const usual = profile ? profile.count / (profile.filled || 1) : 1;
  const read = (slot: TemplateSlot, count: number): Relocation => {
    const all = slot.flatMap((ranges, owner) =>
      ranges.map((range) => ({ tokens: scopes[owner].tokens, range, owner })),
    );
    const items = [...sampleEvenly(all, count)];
    const inner = relocate(field.fields, items, context, path, count);
    const filled = meanOf(inner, ({ fieldValues }) => keepFilled(fieldValues).length / items.length);
    const length = (Math.max(filled, 1 / items.length) * all.length) / scopes.length;
    const found = meanOf(inner, ({ score }) => Math.max(score, -2));
    return {
      path,
      field,
      items,
      inner,
      fieldValues: scopes.map(({ tokens, range }, index) => ({
        tokens,
        scope: range,
        values: slot[index].map((item) => ({ text: '', range: item })),
      })),
      score: found + LENGTH_WEIGHT * (Math.log2(Math.min(1, length / usual)) + Math.log2(length / usual) / 8),
    };
  };
  const slots = dedupeSlots([
    applyOldRules(field, scopes),
    ...proposeListSlots(field, scopes, (leaf) => context.matcherAt(leaf), path),
  ]);
  const firstPass = slots
    .map((slot) => ({ slot, score: read(slot, FIRST_PASS_ITEMS).score }))
    .toSorted((a, b) => b.score - a.score);
  const finalists = firstPass
    .slice(0, itemCount > FIRST_PASS_ITEMS ? 5 : 1)
    .map(({ slot }) => read(slot, itemCount));
  return (
    maxBy(finalists, ({ score }) => score) ?? {
      ...createEmptyOption(scopes),
      path,
      field,
      items: [],
      inner: [],
    }
  );
}
