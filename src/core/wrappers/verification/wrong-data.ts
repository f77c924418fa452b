// Detects data that is there and is not right. Each check gives the rest of a sentence that begins with the field's
// name.
import { normalizeText } from '../../page/text.ts';
import { keyOfPath } from '../model/catalog.ts';
import { getOwn } from '../model/labels.ts';
import { measureRuleAgreement, keepFilled } from './profile/observations.ts';
import { MIN_SOURCE_AGREEMENT } from './profile/metadata.ts';
import { UNRELATED_SHAPE_FIT, quote, findShownMetadataValue, type FieldEvidence } from './field-evidence.ts';

/** Below this, values are unlike the old ones. */
const ODD_SHAPE_FIT = 0.3;

/** Fewer values than this prove nothing by their looks alone: a price may have become "Sold out". */
const MIN_TO_JUDGE = 4;

/** Below this, a value and the page's metadata speak of different things. */
const CONTRADICTION = 0.6;

export function checkWrongValues(evidence: FieldEvidence): string | undefined {
  return evidence.texts.length > 0
    ? (checkAgainstMetadata(evidence) ??
        checkShape(evidence) ??
        checkRepeats(evidence) ??
        checkSameAsSibling(evidence))
    : undefined;
}

function compareWithMetadata({ field, tokens, texts, matcher }: FieldEvidence): number | undefined {
  return matcher.compareWithMetadata(tokens.page, texts, field.type !== 'list' && field.many);
}

function checkAgainstMetadata(evidence: FieldEvidence): string | undefined {
  const { texts, matcher, isRedesigned } = evidence;
  const agreement = compareWithMetadata(evidence) ?? 1;
  const isSuspect = isRedesigned || measureRuleAgreement(evidence) < matcher.profile.agreement / 2;
  const shown = agreement < CONTRADICTION && isSuspect ? findShownMetadataValue(evidence) : undefined;
  return shown && `is ${quote(texts[0])}, but the page describes itself with ${quote(shown)}`;
}

function checkShape(evidence: FieldEvidence): string | undefined {
  const { matcher, texts, isRedesigned, field } = evidence;
  const shapeFit = matcher.scoreShape(texts);
  if (shapeFit >= ODD_SHAPE_FIT || matcher.knownShare(texts) > 0.5) return undefined;
  if ((compareWithMetadata(evidence) ?? 0) >= MIN_SOURCE_AGREEMENT) return undefined;
  const disagree = measureRuleAgreement(evidence) < matcher.profile.agreement * 0.7;
  const isUnrelated =
    shapeFit < UNRELATED_SHAPE_FIT &&
    (disagree || Math.min(texts.length, matcher.profile.count) >= MIN_TO_JUDGE);
  if (field.type !== 'text' ? !(isRedesigned && disagree) : !isUnrelated && !isRedesigned) return undefined;
  return `used to look like ${quote(matcher.profile.example)}; now it is ${quote(texts[0])}${disagree ? ', and its rules disagree' : ''}`;
}

function checkRepeats({
  matcher: { profile },
  texts,
  path,
  isRedesigned,
}: FieldEvidence): string | undefined {
  const distinct = new Set(texts).size;
  const hasRepeats =
    path.length === 1
      ? profile.distinct === 1 && distinct <= texts.length / 2
      : profile.distinct > 0.5 &&
        profile.count >= MIN_TO_JUDGE &&
        texts.length >= (isRedesigned ? 1 : 2) * MIN_TO_JUDGE &&
        distinct === 1;
  return hasRepeats ? `used to vary; now ${quote(texts[0])} repeats` : undefined;
}

function checkSameAsSibling({
  observations,
  path,
  fieldValues,
  matcher,
  pageProfile,
  texts,
}: FieldEvidence): string | undefined {
  const sibling = observations.find((other) => {
    const profile = getOwn(pageProfile.fields, keyOfPath(other.path));
    const isSibling =
      other.path !== path && keyOfPath(other.path.slice(0, -1)) === keyOfPath(path.slice(0, -1));
    const isSamePlace =
      keepFilled(fieldValues).length > 0 &&
      fieldValues.every(({ values: [own] }, index) => {
        const theirs = other.fieldValues[index]?.values[0];
        return (
          own?.range.start === theirs?.range.start &&
          normalizeText(own?.text ?? '') === normalizeText(theirs?.text ?? '')
        );
      });
    return isSibling && isSamePlace && profile !== undefined && profile.values !== matcher.profile.values;
  });
  return sibling && `now gives the same as ${sibling.path[sibling.path.length - 1]}: ${quote(texts[0])}`;
}
