// Data that is there and is not right. Each check gives the rest of a sentence that begins with the field's name.
import { normalizeText } from '../../../page/text.ts';
import { keyOfPath } from '../../catalog.ts';
import { entry } from '../../labels.ts';
import { agreementIn, filledAmong } from '../observations.ts';
import { MIN_SOURCE_AGREEMENT } from '../profile/metadata.ts';
import { ALIEN_LOOK, quote, shownWitness, type Case } from './case.ts';

/** Below this, values are unlike the old ones. */
const ODD_LOOK = 0.3;

/** Fewer values than this prove nothing by their looks alone: a price may have become "Sold out". */
const MIN_TO_JUDGE = 4;

/** Below this, a value and the page's metadata speak of different things. */
const CONTRADICTION = 0.6;

export function wrongValues(facts: Case): string | undefined {
  return facts.texts.length > 0
    ? (contradicted(facts) ?? misshapen(facts) ?? repeated(facts) ?? collapsed(facts))
    : undefined;
}

function witnessed({ field, tokens, texts, likeness }: Case): number | undefined {
  return likeness.witnessed(tokens.page, texts, field.type !== 'list' && field.many);
}

function contradicted(facts: Case): string | undefined {
  const { texts, likeness, isRedesigned } = facts;
  const agreement = witnessed(facts) ?? 1;
  const isShaken = isRedesigned || agreementIn(facts) < likeness.profile.agreement / 2;
  const shown = agreement < CONTRADICTION && isShaken ? shownWitness(facts) : undefined;
  return shown && `is ${quote(texts[0])}, but the page describes itself with ${quote(shown)}`;
}

function misshapen(facts: Case): string | undefined {
  const { likeness, texts, isRedesigned, field } = facts;
  const look = likeness.look(texts);
  if (look >= ODD_LOOK || likeness.known(texts) > 0.5) return undefined;
  if ((witnessed(facts) ?? 0) >= MIN_SOURCE_AGREEMENT) return undefined;
  const disagree = agreementIn(facts) < likeness.profile.agreement * 0.7;
  const isAlien =
    look < ALIEN_LOOK && (disagree || Math.min(texts.length, likeness.profile.count) >= MIN_TO_JUDGE);
  if (field.type !== 'text' ? !(isRedesigned && disagree) : !isAlien && !isRedesigned) return undefined;
  return `used to look like ${quote(likeness.profile.example)}; now it is ${quote(texts[0])}${disagree ? ', and its rules disagree' : ''}`;
}

function repeated({ likeness: { profile }, texts, path, isRedesigned }: Case): string | undefined {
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

function collapsed({ all, path, holdings, likeness, whole, texts }: Case): string | undefined {
  const twin = all.find((other) => {
    const profile = entry(whole.fields, keyOfPath(other.path));
    const isSibling =
      other.path !== path && keyOfPath(other.path.slice(0, -1)) === keyOfPath(path.slice(0, -1));
    const isSamePlace =
      filledAmong(holdings).length > 0 &&
      holdings.every(({ values: [own] }, index) => {
        const theirs = other.holdings[index]?.values[0];
        return (
          own?.range.start === theirs?.range.start &&
          normalizeText(own?.text ?? '') === normalizeText(theirs?.text ?? '')
        );
      });
    return isSibling && isSamePlace && profile !== undefined && profile.values !== likeness.profile.values;
  });
  return twin && `now gives the same as ${twin.path[twin.path.length - 1]}: ${quote(texts[0])}`;
}
