// When a reported record counts as a true one.

import { normalizeText } from '../../src/core/page/text.ts';

/** The Dice coefficient of character pairs that two texts need to be the same record. */
const SAME_RECORD = 0.85;

/** Texts whose lengths differ by more than this cannot reach it. */
const MIN_LENGTH_RATIO = 0.7;

/** Matches reported texts to one page's true ones, remembering every text that it has seen. */
export class RecordMatcher {
  private readonly truths: Uint32Array[];
  private readonly known = new Map<string, { truth: number; likeness: number }[]>();

  constructor(truths: readonly string[]) {
    this.truths = truths.map((text) => pairsOf(normalizeText(text)));
  }

  /** From the index of each matched true record to that of its report; one to one, most alike first. */
  match(texts: readonly string[]): Map<number, number> {
    const options = texts.flatMap((text, report) =>
      this.optionsFor(text).map((option) => ({ ...option, report })),
    );
    options.sort(
      (a, b) => b.likeness - a.likeness || Math.abs(a.truth - a.report) - Math.abs(b.truth - b.report),
    );
    const matches = new Map<number, number>();
    const taken = new Set<number>();
    for (const { truth, report } of options) {
      if (matches.has(truth) || taken.has(report)) continue;
      matches.set(truth, report);
      taken.add(report);
    }
    return matches;
  }

  private optionsFor(text: string): { truth: number; likeness: number }[] {
    let options = this.known.get(text);
    if (options) return options;
    const squashed = normalizeText(text);
    let pairs: Uint32Array | undefined;
    options = this.truths.flatMap((wanted, truth) => {
      if (
        Math.min(wanted.length, squashed.length) <
        MIN_LENGTH_RATIO * Math.max(wanted.length, squashed.length)
      )
        return [];
      const likeness = dice(wanted, (pairs ??= pairsOf(squashed)));
      return likeness >= SAME_RECORD ? [{ truth, likeness }] : [];
    });
    this.known.set(text, options);
    return options;
  }
}

export function f1(right: number, found: number, wanted: number): number {
  return found + wanted > 0 ? (2 * right) / (found + wanted) : 1;
}

export function pairsOf(text: string): Uint32Array {
  const pairs = new Uint32Array(text.length);
  for (let index = 0; index < text.length; index++)
    pairs[index] = (text.charCodeAt(index) << 16) | text.charCodeAt(index + 1);
  return pairs.toSorted();
}

function dice(a: Uint32Array, b: Uint32Array): number {
  return (2 * sharedPairs(a, b)) / (a.length + b.length || 1);
}

export function sharedPairs(a: Uint32Array, b: Uint32Array): number {
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    const [left, right] = [a[i], b[j]];
    if (left === right) shared++;
    if (left <= right) i++;
    if (right <= left) j++;
  }
  return shared;
}
