// Detects data that should be there and is not. Each check gives the rest of a sentence that begins with the field's
// name.
import { shareOf, sumOf } from '../../iterables.ts';
import { keyOfPath } from '../model/catalog.ts';
import { getOwn } from '../model/labels.ts';
import { saysEmpty } from './error-pages.ts';
import { keepFilled, listTexts } from './profile/observations.ts';
import { binomialTail } from './profile/patterns.ts';
import { digestOf, splitList } from '../model/profile.ts';
import { textsOutside } from './profile/template.ts';
import { type FieldEvidence, quote, findShownMetadataValue } from './field-evidence.ts';

/** A page that has this share of its old wording still has its frame. */
const SAME_FRAME = 0.6;

/** A drop in the fill rate must be this unlikely, in the same template and in a changed one. */
const FILL_SIGNIFICANCE = { same: 1e-4, changed: 0.05 };

/** A page with an empty list may still have this many characters more than its frame used to, for saying so. */
const EMPTY_PAGE_SLACK = 200;

export function checkMissingItems(evidence: FieldEvidence): string | undefined {
  const {
    path,
    fieldValues,
    matcher: { profile },
    texts,
    tokens,
    pageProfile,
    isRedesigned,
  } = evidence;
  if (path.length > 1)
    return hasLostFill(evidence) ? `is empty in ${describeEmptyShare(evidence)}` : undefined;
  const usual = Math.round(profile.count / profile.filled);
  const rest = (): string[] =>
    textsOutside(
      tokens,
      fieldValues[0].values.map(({ range }) => range),
    );
  const reason = `used to have about ${usual} records; now ${texts.length || 'none'} ${texts.length === 1 ? 'is' : 'are'} found`;
  if (texts.length >= usual * 0.75) return undefined;
  if (showsOldRecords(evidence, rest())) return `${reason}, though old ones are still on the page`;
  const surplus = sumOf(rest(), ({ length }) => length) - pageProfile.frameLength;
  if (texts.length > 0)
    return isRedesigned && texts.length < usual / 3 && surplus > EMPTY_PAGE_SLACK ? reason : undefined;
  const isDeclaredEmpty = saysEmpty(tokens.page);
  const wasOftenEmpty = profile.filled < profile.records && !isRedesigned;
  const isBare = surplus <= EMPTY_PAGE_SLACK && (isDeclaredEmpty || isOnlyFrame(evidence, rest()));
  const isTrulyEmpty =
    wasOftenEmpty || isBare || (isDeclaredEmpty && !isRedesigned && surplus <= pageProfile.frameLength / 4);
  return isTrulyEmpty ? undefined : reason;
}

/** Tells whether the page is its old frame and next to nothing else. */
function isOnlyFrame({ pageProfile }: FieldEvidence, texts: readonly string[]): boolean {
  const [wording, present] = [splitList(pageProfile.wording), new Set(texts.map(digestOf))];
  const fresh = sumOf(texts, ({ length }) => length) - pageProfile.frameLength;
  return (
    wording.length > 0 &&
    shareOf(wording, (digest) => present.has(digest)) >= SAME_FRAME &&
    fresh <= EMPTY_PAGE_SLACK / 4
  );
}

/** Tells whether many values that told records apart now stand outside every record. */
function showsOldRecords(
  { path, pageProfile, observations }: FieldEvidence,
  rest: readonly string[],
): boolean {
  const outside = new Set(rest.filter((text) => /\p{L}{3}/u.test(text)).map(digestOf));
  return observations.some((other) => {
    const profile =
      other.path.length === 2 && other.path[0] === path[0]
        ? getOwn(pageProfile.fields, keyOfPath(other.path))
        : undefined;
    const extracted = new Set(listTexts(other.fieldValues).map(digestOf));
    const values = profile && profile.distinct > 0.7 ? splitList(profile.values) : [];
    const missed = values.filter((digest) => outside.has(digest) && !extracted.has(digest)).length;
    return missed >= Math.max(2, values.length / 4);
  });
}

function describeEmptyShare({ fieldValues }: FieldEvidence): string {
  return `${fieldValues.length - keepFilled(fieldValues).length} of ${fieldValues.length} records`;
}

function hasLostFill({ fieldValues, matcher, isRedesigned }: FieldEvidence): boolean {
  const { records, filled } = matcher.profile;
  const empty = fieldValues.length - keepFilled(fieldValues).length;
  const [rate, usual] = [1 - empty / fieldValues.length, matcher.fillRate];
  // Records of one page are not independent: a sale ends for all of them at once.
  const hasDropped = isRedesigned
    ? rate < usual * 0.7
    : usual >= (rate === 0 ? 0.7 : 0.9) && rate < usual * 0.25;
  return (
    hasDropped &&
    binomialTail(empty, fieldValues.length, 1 - (filled + 0.5) / (records + 1)) <
      FILL_SIGNIFICANCE[isRedesigned ? 'changed' : 'same']
  );
}

export function checkMissingValues(evidence: FieldEvidence): string | undefined {
  const { path, matcher, texts, isRedesigned, observations } = evidence;
  const was = `used to look like ${quote(matcher.profile.example)}`;
  if (path.length > 1) {
    const isStillShown = (): boolean =>
      texts.length === 0 && countKnown(evidence) >= Math.max(2, splitList(matcher.profile.values).length / 2);
    return hasLostFill(evidence) || isStillShown()
      ? `${was}; now it is empty in ${describeEmptyShare(evidence)}`
      : undefined;
  }
  if (texts.length > 0) return undefined;
  const shown = findShownMetadataValue(evidence);
  if (shown) return `is empty, though the page shows ${quote(shown)}`;
  const lost = shareOf(
    observations.filter((other) => other.path.length === 1),
    ({ fieldValues }) => fieldValues[0].values.length === 0,
  );
  const isAlwaysThere = matcher.fillRate === 1;
  return (isRedesigned && matcher.fillRate >= 0.5) ||
    (isAlwaysThere && (lost > 0.5 || matcher.profile.records >= 10))
    ? `${was}; now it is empty`
    : undefined;
}

function countKnown({ tokens, matcher, observations }: FieldEvidence): number {
  const taken = observations.flatMap(({ field, fieldValues }) =>
    field.type === 'list' ? [] : fieldValues.flatMap(({ values }) => values.map(({ range }) => range)),
  );
  return new Set(textsOutside(tokens, taken).filter((text) => matcher.isKnown(text))).size;
}
