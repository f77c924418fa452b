// Weighs the evidence that a slot is where a field has gone. The weights are rough log-odds.
import { meanOf, shareOf, sampleEvenly } from '../../iterables.ts';
import { normalizeText, textSimilarity } from '../../page/text.ts';
import { splitFieldName } from '../learning/context.ts';
import { trimToWords } from '../learning/occurrences.ts';
import { occurrenceCost } from '../learning/plausibility.ts';
import type { ValueField } from '../model/wrapper.ts';
import type { ProfileMatcher } from '../verification/profile/matcher.ts';
import { keepFilled, type FieldValues, listTexts } from '../verification/profile/observations.ts';
import {
  isHidden,
  isPartial,
  findLabels,
  listNearAncestors,
  listNameWords,
} from '../verification/profile/context.ts';
import { isWholeFigure } from '../verification/profile/patterns.ts';
import { splitList } from '../model/profile.ts';

const WEIGHT = {
  /** This is the span from values of another kind to typical ones. */
  shapeFit: 6,
  figure: 2,
  known: 5,
  familiar: 2.5,
  metadata: 6,
  label: 3,
  /** The field's own name stands in a label or a class. */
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

/** A fit this good counts neither way. */
const NEUTRAL_SHAPE_FIT = 0.45;

/** Unrelated texts agree up to about here. */
const CHANCE_AGREEMENT = 0.55;

/** The values of one slot have much the same surroundings, so a few are enough to weigh. */
const CONTEXT_SAMPLE_SIZE = 6;

/** Weighs the values themselves. This is cheap, and decides which slots are looked at more closely. */
export function weighValues(
  field: ValueField,
  matcher: ProfileMatcher,
  fieldValues: readonly FieldValues[],
  isOnPage: boolean,
): number {
  const { profile } = matcher;
  const [filled, texts] = [keepFilled(fieldValues), listTexts(fieldValues)];
  if (texts.length === 0) return -Infinity;
  const metadataAgreement = isOnPage
    ? (matcher.compareWithMetadata(fieldValues[0].tokens.page, texts, field.many) ?? 0)
    : 0;
  const variety =
    Math.min(texts.length, profile.count) > 3 || field.many
      ? Math.abs(new Set(texts).size / texts.length - profile.distinct)
      : 0;
  const expected = (fieldValues.length * profile.count) / profile.records;
  // Small numbers and common words meet by chance.
  const rarity = Math.min(1, meanOf(texts, ({ length }) => length) / 5);
  const shapeFit =
    field.type === 'text' ? matcher.scoreShape(texts) : (1 + matcher.scoreShape(texts)) / 2 - 0.2;
  return (
    WEIGHT.shapeFit * (shapeFit - NEUTRAL_SHAPE_FIT) +
    WEIGHT.figure * Number(isOnPage && isWholeFigure(profile.patterns, texts[0])) +
    WEIGHT.known * rarity * Math.sqrt(Math.min(1, matcher.knownShare(texts, expected))) +
    WEIGHT.familiar * matcher.vocabularyShare(texts) * Math.min(1, (2 * texts.length) / expected) +
    WEIGHT.metadata * (Math.max(0, metadataAgreement - CHANCE_AGREEMENT) / (1 - CHANCE_AGREEMENT)) ** 2 -
    (isOnPage ? 0 : WEIGHT.fill * Math.abs(filled.length / fieldValues.length - matcher.fillRate)) -
    WEIGHT.variety * Math.max(0, variety - 0.15) -
    WEIGHT.count * Math.abs(Math.log(texts.length / filled.length / (profile.count / profile.filled)))
  );
}

/** Weighs the values' surroundings. */
export function weighContext(
  field: ValueField,
  { profile }: ProfileMatcher,
  fieldValues: readonly FieldValues[],
  isOnPage: boolean,
): number {
  const [names, tags, hints] = [
    splitList(profile.names),
    splitList(profile.tags),
    splitFieldName(field.name),
  ];
  const mentions = (text: string): boolean =>
    hints.length > 0 && hints.every((hint) => text.toLowerCase().includes(hint));
  return meanOf(sampleEvenly(keepFilled(fieldValues), CONTEXT_SAMPLE_SIZE), ({ tokens, scope, values }) => {
    const [{ range }] = values;
    const ancestors = listNearAncestors(tokens, range);
    const labels = findLabels(tokens, range, scope);
    const own = new Set(ancestors.flatMap(listNameWords));
    const label = Math.max(
      0,
      ...labels.map((text) =>
        profile.label ? textSimilarity(normalizeText(text), normalizeText(profile.label)) : 0,
      ),
    );
    const named = ancestors.findIndex((node) => mentions(listNameWords(node).join(' ')));
    const isIntroduced =
      label > 0.5 || labels.some(mentions) || isWholeFigure(profile.patterns, values[0].text);
    const isText = field.type === 'text';
    return (
      WEIGHT.label * (label > 0.5 ? label : 0) +
      WEIGHT.hint * (labels.some(mentions) ? 1 : named < 0 ? 0 : 0.85 ** named) +
      WEIGHT.names * shareOf(names, (name) => own.has(name)) +
      WEIGHT.tags *
        shareOf(tags.slice(0, 2), (tag) => ancestors.slice(0, 3).some((node) => node.tag === tag)) +
      WEIGHT.heading * Number(tags.includes('h1') && ancestors.some(({ tag }) => tag === 'h1')) -
      WEIGHT.hidden *
        (isText
          ? Math.max(0, shareOf(values, (value) => isHidden(tokens, value.range)) - profile.hidden)
          : 0) -
      (isIntroduced ? WEIGHT.cut : WEIGHT.blindCut) *
        (isText && isPartial(tokens, range) ? 1 - profile.partial : 0) -
      WEIGHT.awkward *
        (isText && isOnPage ? Math.min(1, occurrenceCost(tokens, trimToWords(tokens, range))) : 0)
    );
  });
}
