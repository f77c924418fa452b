// Finds rotations in a page's history: a text that was here before has come back in place of another. Recurrence alone
// is no proof, since stock, prices and states recur and are the point of their pages.
import { groupBy } from '../../iterables.ts';
import { textSimilarity } from '../../page/text.ts';
import type { Change } from '../model/change.ts';
import { hashWords, type Outline } from '../../page/outline.ts';
import { isInRecord } from '../../page/boilerplate.ts';

const STATE =
  /\b(?:stock|sold out|(?:un)?available|open|closed|online|offline|operational|outage|degraded|cancell?ed|delayed|suspended|warning|ausverkauft|verfügbar|lieferbar|geschlossen|geöffnet|disponible|épuisé|fermé|ouvert|agotado|cerrado|abierto|esaurito|uitverkocht)\b|在庫|売り切れ|有货|缺货|售罄|наличи/iu;

/** A promotion is a phrase. Anything shorter is a value. */
const MIN_PROMOTION_LENGTH = 12;

/** Texts this alike are one sentence with another value in it. */
const MAX_SIMILARITY = 0.7;

export function findRotations(
  changes: readonly Change[],
  before: Outline,
  after: Outline,
  history: readonly Outline[],
): Change[] {
  if (history.length === 0 || changes.length === 0) return [];
  const seen = new Set(history.flatMap(({ lines }) => lines.map(({ part }) => part.hash)));
  const blocks = groupBy(changes, ({ type, line }) =>
    type === 'change' ? `line ${line}` : findRunStart(changes, line),
  );
  return [...blocks.values()].flatMap((group) => {
    const [was, is] = [
      group
        .map((change) => change.before)
        .join(' ')
        .trim(),
      group
        .map((change) => change.after)
        .join(' ')
        .trim(),
    ];
    const isBack = group.every((change) => change.after === '' || seen.has(hashWords(change.after)));
    const inRecord = group.some(({ type, line, oldLine }) =>
      type === 'deletion'
        ? isInRecord(before, before.lines[oldLine].part)
        : isInRecord(after, after.lines[line].part),
    );
    const isPromotion =
      Math.min(was.length, is.length) >= MIN_PROMOTION_LENGTH &&
      textSimilarity(was, is) <= MAX_SIMILARITY &&
      !STATE.test(`${was} ${is}`);
    return isBack && isPromotion && !inRecord ? group : [];
  });
}

const runs = new WeakMap<readonly Change[], Map<number, number>>();

/** Returns the first line of the run of added lines that a line is in. Deleted lines stand before that one. */
function findRunStart(changes: readonly Change[], line: number): number {
  let starts = runs.get(changes);
  if (!starts) {
    runs.set(changes, (starts = new Map()));
    for (const change of changes)
      if (change.type === 'addition') starts.set(change.line, starts.get(change.line - 1) ?? change.line);
  }
  return starts.get(line) ?? line;
}
