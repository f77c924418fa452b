// Weighs the evidence that a slot is where a field has gone. The weights are rough log-odds.
import { meanOf, shareOf, sampleEvenly } from '../../iterables.ts';
import { normalizeText, textSimilarity } from '../../page/text.ts';
import { hintsOf } from '../learning/lesson.ts';
import { trimmed } from '../learning/occurrences.ts';
import { occurrenceCost } from '../learning/plausibility.ts';
import type { ValueField } from '../wrapper.ts';
import type { Likeness } from '../verification/likeness.ts';
import { filledAmong, type Holding, textsIn } from '../verification/observations.ts';
import { isHidden, isPartial, labelsAt, lineageOf, namesOf } from '../verification/profile/context.ts';
import { isWholeFigure } from '../verification/profile/patterns.ts';
import { listIn } from '../verification/profile/profile.ts';

const WEIGHT = {
  /** From values of another kind to typical ones. */
  look: 6,
  figure: 2,
  known: 5,
  familiar: 2.5,
  witness: 6,
  label: 3,
  /** The field's own name in a label or a class. */
  hint: 2,
  names: 2,
  tags: 1,
  heading: 1.5,
  /** The rest count against a slot. */
  fill: 4,
  variety: 3,
  count: 0.7,
  hidden: 3,
  /** A value that used to stand alone is cut out of a text: with a label or a figure's pattern to go by, and with neither. */
  cut: 1.5,
  blindCut: 4.5,
  awkward: 1.5,
};

/** A look this good counts neither way. */
const NEUTRAL_LOOK = 0.45;

/** Unrelated texts agree up to about here. */
const CHANCE_AGREEMENT = 0.55;

const SITUATED_SAMPLE = 6;

/** What the values themselves say. It is cheap, and decides which slots are looked at more closely. */
export function weighValues(
  field: ValueField,
  likeness: Likeness,
  holdings: readonly Holding[],
  isOnPage: boolean,
): number {
  const { profile } = likeness;
  const [filled, texts] = [filledAmong(holdings), textsIn(holdings)];
  if (texts.length === 0) return -Infinity;
  const witnessed = isOnPage ? (likeness.witnessed(holdings[0].tokens.page, texts, field.many) ?? 0) : 0;
  const variety =
    Math.min(texts.length, profile.count) > 3 || field.many
      ? Math.abs(new Set(texts).size / texts.length - profile.distinct)
      : 0;
  const expected = (holdings.length * profile.count) / profile.records;
  // Small numbers and common words meet by chance.
  const rarity = Math.min(1, meanOf(texts, ({ length }) => length) / 5);
  const look = field.type === 'text' ? likeness.look(texts) : (1 + likeness.look(texts)) / 2 - 0.2;
  return (
    WEIGHT.look * (look - NEUTRAL_LOOK) +
    WEIGHT.figure * Number(isOnPage && isWholeFigure(profile.patterns, texts[0])) +
    WEIGHT.known * rarity * Math.sqrt(Math.min(1, likeness.known(texts, expected))) +
    WEIGHT.familiar * likeness.familiar(texts) * Math.min(1, (2 * texts.length) / expected) +
    WEIGHT.witness * (Math.max(0, witnessed - CHANCE_AGREEMENT) / (1 - CHANCE_AGREEMENT)) ** 2 -
    (isOnPage ? 0 : WEIGHT.fill * Math.abs(filled.length / holdings.length - likeness.fillRate)) -
    WEIGHT.variety * Math.max(0, variety - 0.15) -
    WEIGHT.count * Math.abs(Math.log(texts.length / filled.length / (profile.count / profile.filled)))
  );
}

/** What the values' surroundings say. */
export function weighContext(
  field: ValueField,
  { profile }: Likeness,
  holdings: readonly Holding[],
  isOnPage: boolean,
): number {
  const [names, tags, hints] = [listIn(profile.names), listIn(profile.tags), hintsOf(field.name)];
  const mentions = (text: string): boolean =>
    hints.length > 0 && hints.every((hint) => text.toLowerCase().includes(hint));
  return meanOf(sampleEvenly(filledAmong(holdings), SITUATED_SAMPLE), ({ tokens, scope, values }) => {
    const [{ range }] = values;
    const lineage = lineageOf(tokens, range);
    const labels = labelsAt(tokens, range, scope);
    const own = new Set(lineage.flatMap(namesOf));
    const label = Math.max(
      0,
      ...labels.map((text) =>
        profile.label ? textSimilarity(normalizeText(text), normalizeText(profile.label)) : 0,
      ),
    );
    const named = lineage.findIndex((node) => mentions(namesOf(node).join(' ')));
    const isIntroduced =
      label > 0.5 || labels.some(mentions) || isWholeFigure(profile.patterns, values[0].text);
    const isText = field.type === 'text';
    return (
      WEIGHT.label * (label > 0.5 ? label : 0) +
      WEIGHT.hint * (labels.some(mentions) ? 1 : named < 0 ? 0 : 0.85 ** named) +
      WEIGHT.names * shareOf(names, (name) => own.has(name)) +
      WEIGHT.tags * shareOf(tags.slice(0, 2), (tag) => lineage.slice(0, 3).some((node) => node.tag === tag)) +
      WEIGHT.heading * Number(tags.includes('h1') && lineage.some(({ tag }) => tag === 'h1')) -
      WEIGHT.hidden *
        (isText
          ? Math.max(0, shareOf(values, (value) => isHidden(tokens, value.range)) - profile.hidden)
          : 0) -
      (isIntroduced ? WEIGHT.cut : WEIGHT.blindCut) *
        (isText && isPartial(tokens, range) ? 1 - profile.partial : 0) -
      WEIGHT.awkward * (isText && isOnPage ? Math.min(1, occurrenceCost(tokens, trimmed(tokens, range))) : 0)
    );
  });
}
