// Compares two lines word by word, and judges each edit real or noise.
import { diffArrays } from 'diff';
import { scanWords } from '../../page/words.ts';
import type { Edit, NoiseReason, TextRange } from '../model/change.ts';
import { findVolatileRanges, type VolatileRange } from './volatile.ts';

/** With more edits than this, a line has been rewritten and its words need not be traced. */
const MAX_EDITS = 300;

/** This is tested on the character before a token together with the token's first two. */
const FIGURE_JOINT = /^(?:\d[-:/]\d|[-:/\p{Sc}]\d|\d[%\p{Sc}])/u;

interface DiffWord {
  text: string;
  stretch: TextRange;
  reason: NoiseReason | undefined;
}

/** A volatile range is one word, so that a date which grows by a word is still one edit. */
function splitIntoDiffWords(text: string, volatile: readonly VolatileRange[]): DiffWord[] {
  const words: DiffWord[] = [];
  let last: VolatileRange | undefined;
  scanWords(text, (_, from, to) => {
    const within = volatile.find(({ stretch }) => stretch[0] <= from && from < stretch[1]);
    // `10:00` and `€49.00` change as wholes.
    const isAttached =
      !within &&
      !last &&
      words.at(-1)?.stretch[1] === from &&
      FIGURE_JOINT.test(text.slice(Math.max(0, from - 1), from + 2));
    const start = isAttached || (within && within === last) ? (words.pop()?.stretch[0] ?? from) : from;
    words.push({ text: text.slice(start, to), stretch: [start, to], reason: within?.reason });
    last = within;
  });
  return words;
}

/** `label` is the line before, which may say what the value is. */
export function diffWords(before: string, after: string, label = ''): Edit[] {
  const [left, right] = [before, after].map((text) =>
    splitIntoDiffWords(text, findVolatileRanges(text, label)),
  );
  const isSame = (a: DiffWord, b: DiffWord): boolean =>
    a.text === b.text || (a.reason !== undefined && b.reason !== undefined);
  const runs = diffArrays(left, right, { comparator: isSame, maxEditLength: MAX_EDITS });
  if (!runs) return [{ before: [0, before.length], after: [0, after.length], reason: undefined }];
  const edits: Edit[] = [];
  let [i, j, fromI, fromJ] = [0, 0, 0, 0];
  const flush = (): void => {
    const words = [...left.slice(fromI, i), ...right.slice(fromJ, j)];
    const reason = words.every((word) => word.reason) ? words[0]?.reason : undefined;
    if (words.length > 0)
      edits.push({ before: rangeOfWords(left, fromI, i), after: rangeOfWords(right, fromJ, j), reason });
  };
  for (const { added, removed, count } of runs) {
    if (!added && !removed) {
      flush();
      for (let step = 0; step < count; step++, i++, j++) {
        if (left[i].text !== right[j].text)
          edits.push({ before: left[i].stretch, after: right[j].stretch, reason: right[j].reason });
      }
      [fromI, fromJ] = [i, j];
    } else if (added) j += count;
    else i += count;
  }
  flush();
  return edits;
}

function rangeOfWords(words: readonly DiffWord[], from: number, to: number): TextRange {
  const at = words[from - 1]?.stretch[1] ?? 0;
  return from < to ? [words[from].stretch[0], words[to - 1].stretch[1]] : [at, at];
}

/** Returns why a line that came or went is noise, if all that it holds is volatile. */
export function findNoiseReason(text: string, label: string): NoiseReason | undefined {
  const words = splitIntoDiffWords(text, findVolatileRanges(text, label));
  const reason = words.find((word) => word.reason)?.reason;
  return words.filter((word) => !word.reason && /[\p{L}\p{N}]/u.test(word.text)).length <= MAX_CUE_WORDS
    ? reason
    : undefined;
}

/** A cue such as "Last updated" has at most this many words. */
const MAX_CUE_WORDS = 2;
