// Data that should be there and is not. Each check gives the rest of a sentence that begins with the field's name.
import { shareOf, sumOf } from '../../iterables.ts';
import { keyOfPath } from '../model/catalog.ts';
import { entry } from '../model/labels.ts';
import { saysEmpty } from './error-pages.ts';
import { filledAmong, textsIn } from './profile/observations.ts';
import { binomialTail } from './profile/patterns.ts';
import { digestOf, listIn } from '../model/profile.ts';
import { textsOutside } from './profile/template.ts';
import { type Case, quote, shownWitness } from './field-evidence.ts';

/** A page that has this share of its old wording still has its frame. */
const SAME_FRAME = 0.6;

/** How unlikely a drop in the fill rate must be, in the same template and in a changed one. */
const FILL_SIGNIFICANCE = { same: 1e-4, changed: 0.05 };

/** A page with an empty list may still have this many characters more than its frame used to, for saying so. */
const EMPTY_PAGE_SLACK = 200;

export function missingItems(facts: Case): string | undefined {
  const {
    path,
    holdings,
    likeness: { profile },
    texts,
    tokens,
    whole,
    isRedesigned,
  } = facts;
  if (path.length > 1) return hasLostFill(facts) ? `is empty in ${emptyShare(facts)}` : undefined;
  const usual = Math.round(profile.count / profile.filled);
  const rest = (): string[] =>
    textsOutside(
      tokens,
      holdings[0].values.map(({ range }) => range),
    );
  const reason = `used to have about ${usual} records; now ${texts.length || 'none'} ${texts.length === 1 ? 'is' : 'are'} found`;
  if (texts.length >= usual * 0.75) return undefined;
  if (showsOldRecords(facts, rest())) return `${reason}, though old ones are still on the page`;
  const surplus = sumOf(rest(), ({ length }) => length) - whole.frameLength;
  if (texts.length > 0)
    return isRedesigned && texts.length < usual / 3 && surplus > EMPTY_PAGE_SLACK ? reason : undefined;
  const isSaid = saysEmpty(tokens.page);
  const wasOftenEmpty = profile.filled < profile.records && !isRedesigned;
  const isBare = surplus <= EMPTY_PAGE_SLACK && (isSaid || frameStands(facts, rest()));
  const isTrulyEmpty =
    wasOftenEmpty || isBare || (isSaid && !isRedesigned && surplus <= whole.frameLength / 4);
  return isTrulyEmpty ? undefined : reason;
}

/** Whether the page is its old frame and next to nothing else. */
function frameStands({ whole }: Case, texts: readonly string[]): boolean {
  const [wording, present] = [listIn(whole.wording), new Set(texts.map(digestOf))];
  const fresh = sumOf(texts, ({ length }) => length) - whole.frameLength;
  return (
    wording.length > 0 &&
    shareOf(wording, (digest) => present.has(digest)) >= SAME_FRAME &&
    fresh <= EMPTY_PAGE_SLACK / 4
  );
}

/** Whether many values that told records apart now stand outside every record. */
function showsOldRecords({ path, whole, all }: Case, rest: readonly string[]): boolean {
  const outside = new Set(rest.filter((text) => /\p{L}{3}/u.test(text)).map(digestOf));
  return all.some((other) => {
    const profile =
      other.path.length === 2 && other.path[0] === path[0]
        ? entry(whole.fields, keyOfPath(other.path))
        : undefined;
    const extracted = new Set(textsIn(other.holdings).map(digestOf));
    const values = profile && profile.distinct > 0.7 ? listIn(profile.values) : [];
    const missed = values.filter((digest) => outside.has(digest) && !extracted.has(digest)).length;
    return missed >= Math.max(2, values.length / 4);
  });
}

function emptyShare({ holdings }: Case): string {
  return `${holdings.length - filledAmong(holdings).length} of ${holdings.length} records`;
}

function hasLostFill({ holdings, likeness, isRedesigned }: Case): boolean {
  const { records, filled } = likeness.profile;
  const empty = holdings.length - filledAmong(holdings).length;
  const [rate, usual] = [1 - empty / holdings.length, likeness.fillRate];
  // Records of one page are not independent: a sale ends for all of them at once.
  const hasDropped = isRedesigned
    ? rate < usual * 0.7
    : usual >= (rate === 0 ? 0.7 : 0.9) && rate < usual * 0.25;
  return (
    hasDropped &&
    binomialTail(empty, holdings.length, 1 - (filled + 0.5) / (records + 1)) <
      FILL_SIGNIFICANCE[isRedesigned ? 'changed' : 'same']
  );
}

export function missingValues(facts: Case): string | undefined {
  const { path, likeness, texts, isRedesigned, all } = facts;
  const was = `used to look like ${quote(likeness.profile.example)}`;
  if (path.length > 1) {
    const isStillShown = (): boolean =>
      texts.length === 0 && countKnown(facts) >= Math.max(2, listIn(likeness.profile.values).length / 2);
    return hasLostFill(facts) || isStillShown()
      ? `${was}; now it is empty in ${emptyShare(facts)}`
      : undefined;
  }
  if (texts.length > 0) return undefined;
  const shown = shownWitness(facts);
  if (shown) return `is empty, though the page shows ${quote(shown)}`;
  const lost = shareOf(
    all.filter((other) => other.path.length === 1),
    ({ holdings }) => holdings[0].values.length === 0,
  );
  const isAlwaysThere = likeness.fillRate === 1;
  return (isRedesigned && likeness.fillRate >= 0.5) ||
    (isAlwaysThere && (lost > 0.5 || likeness.profile.records >= 10))
    ? `${was}; now it is empty`
    : undefined;
}

function countKnown({ tokens, likeness, all }: Case): number {
  const taken = all.flatMap(({ field, holdings }) =>
    field.type === 'list' ? [] : holdings.flatMap(({ values }) => values.map(({ range }) => range)),
  );
  return new Set(textsOutside(tokens, taken).filter((text) => likeness.isKnown(text))).size;
}
