// Matches two outlines from the root down. Equal subtrees are paired without being opened.
import { append, groupBy, maxBy, tally } from '../iterables.ts';
import { HEADING_TAGS } from '../page/tags.ts';
import { textSimilarity } from '../page/text.ts';
import { isLine, linesOf, type Outline, type OutlinePart } from '../page/outline.ts';
import { ownersOfLines, regrouped } from './regrouping.ts';
import { longestRise } from './sequence.ts';

export type Pair = readonly [before: OutlinePart, after: OutlinePart];

export interface Matching {
  /** Subtrees with the same text. */
  equal: Pair[];
  /** Lines that stand for each other, with different text. */
  edited: Pair[];
  /** Parts that are out of their old order, whether or not they also changed. */
  moved: Pair[];
  /** Lines. A deleted one comes with the index of the new line that it stood before. */
  added: OutlinePart[];
  deleted: (readonly [line: OutlinePart, before: number])[];
}

/** Two texts this alike are one that was edited. Figures are compared with their digits masked. */
const MIN_LIKENESS = 0.5;

/** A part is compared with this many candidates, which keeps a gap of thousands of rows linear. */
const WINDOW = 8;

/** So much of a block's text is enough to recognise it. */
const MAX_COMPARED_LENGTH = 400;

/** A line this long is itself wherever it stands. A shorter one may be a value that means what its neighbour says. */
const MIN_DISTINCTIVE_LENGTH = 20;

export function match(before: Outline, after: Outline): Matching {
  return new Matcher(before, after).run();
}

class Matcher {
  private readonly result: Matching = { equal: [], edited: [], moved: [], added: [], deleted: [] };
  private readonly pending: Pair[];

  constructor(
    private readonly before: Outline,
    private readonly after: Outline,
  ) {
    this.pending = [[before.root, after.root]];
  }

  run(): Matching {
    for (let pair; (pair = this.pending.pop());) {
      const [a, b] = pair;
      if (a.hash === b.hash && a.end - a.first === b.end - b.first) this.result.equal.push(pair);
      else if (isLine(a) && isLine(b)) this.result.edited.push(pair);
      else this.align(...regrouped([this.before, childrenOf(a)], [this.after, childrenOf(b)]), b.end);
    }
    return this.withStraysMatched();
  }

  /** Anchors the children that can be told apart, and then pairs what lies in each gap between anchors. */
  private align(left: readonly OutlinePart[], right: readonly OutlinePart[], end: number): void {
    if (
      left.length === right.length &&
      left.length > 0 &&
      [left[0].parent, right[0].parent].every((parent, side) => this.tagOf(parent?.element, side) === 'tr')
    ) {
      for (const [index, part] of left.entries()) this.pending.push([part, right[index]]);
      return;
    }
    const mayMove = this.mobilityIn(right);
    const partners = this.partnersOf(left, right, mayMove);
    const paired = [...partners.keys()].toSorted((a, b) => a - b);
    const inOrder = longestRise(paired.map((index) => partners.get(index) ?? 0));
    for (const [position, index] of paired.entries())
      if (!inOrder.has(position) && !mayMove(right[index])) partners.delete(index);
    const taken = new Set(partners.values());
    let [fromLeft, fromRight] = [0, 0];
    const fillTo = (toLeft: number, toRight: number): void => {
      const gapLeft = left.slice(fromLeft, toLeft).filter((_, offset) => !taken.has(fromLeft + offset));
      const gapRight = right
        .slice(fromRight, toRight)
        .filter((_, offset) => !partners.has(fromRight + offset));
      if (gapLeft.length + gapRight.length > 0) this.fill(gapLeft, gapRight, right[toRight]?.first ?? end);
      [fromLeft, fromRight] = [toLeft + 1, toRight + 1];
    };
    for (const [position, index] of paired.entries()) {
      const partner = partners.get(index);
      if (partner === undefined) continue;
      this.pending.push([left[partner], right[index]]);
      if (inOrder.has(position)) fillTo(partner, index);
      else this.result.moved.push([left[partner], right[index]]);
    }
    fillTo(left.length, right.length);
  }

  /** From right indexes to left ones: by the common ends, then by equal hashes, then by a line that only they share. */
  private partnersOf(
    left: readonly OutlinePart[],
    right: readonly OutlinePart[],
    mayMove: (part: OutlinePart) => boolean,
  ): Map<number, number> {
    const partners = new Map<number, number>();
    let [head, tail] = [0, 1];
    const shorter = Math.min(left.length, right.length);
    for (; head < shorter && left[head].hash === right[head].hash; head++) partners.set(head, head);
    for (
      ;
      head + tail <= shorter && left[left.length - tail].hash === right[right.length - tail].hash;
      tail++
    )
      partners.set(right.length - tail, left.length - tail);
    const middle = (parts: readonly OutlinePart[]): number[] =>
      [...parts.keys()].slice(head, parts.length - tail + 1);
    const waiting = groupBy(middle(left).toReversed(), (index) => left[index].hash);
    for (const index of middle(right)) {
      // Among as many siblings as before, a value that turns up beside another label has not moved there.
      const isOutOfPlace =
        left.length === right.length && left[index].hash !== right[index].hash && !mayMove(right[index]);
      const partner =
        this.isTelling(right[index]) && !isOutOfPlace ? waiting.get(right[index].hash)?.pop() : undefined;
      if (partner !== undefined) partners.set(index, partner);
    }
    const taken = new Set(partners.values());
    const owners = ownersOfLines(
      this.before,
      left,
      middle(left).filter((index) => !taken.has(index)),
    );
    const rest = middle(right).filter((index) => !partners.has(index) && mayMove(right[index]));
    const ownersNow = ownersOfLines(this.after, right, owners.size > 0 ? rest : []);
    for (const index of ownersNow.size > 0 ? rest : []) {
      const lines = linesOf(this.after, right[index]);
      const shared = lines.filter(
        ({ part, text }) =>
          ownersNow.get(part.hash) === index && (owners.get(part.hash) ?? -1) >= 0 && hasLetters(text),
      );
      const [partner] = maxBy(
        tally(shared.map(({ part }) => owners.get(part.hash) ?? -1)),
        ([, count]) => count,
      ) ?? [-1];
      // Two records may share a date or a maker by chance; the same record keeps its first line, or most of them.
      const isSame =
        shared[0] === lines[0] ||
        shared.length * 2 >= lines.length ||
        shared.some(({ text }) => text.length >= MIN_DISTINCTIVE_LENGTH) ||
        (partner >= 0 && this.likeness(left[partner], right[index]) > 1.5 * MIN_LIKENESS);
      if (partner >= 0 && isSame && !taken.has(partner)) {
        partners.set(index, partner);
        taken.add(partner);
      }
    }
    return partners;
  }

  /** A bare figure that turns up elsewhere is a coincidence, unless it is an item of a list. */
  private isTelling(part: OutlinePart): boolean {
    return (
      !isLine(part) || this.tagOf(part.wrapper, 1) === 'li' || hasLetters(this.after.lines[part.first].text)
    );
  }

  /** Items of one list may change places. A label and a value may not. */
  private mobilityIn(siblings: readonly OutlinePart[]): (part: OutlinePart) => boolean {
    const tags = new Set(
      siblings.map(({ wrapper }) => this.tagOf(wrapper, 1)).filter((tag) => !HEADING_TAGS.has(tag)),
    );
    const isList = tags.size === 1 && !tags.has('td');
    return (part) =>
      !isLine(part) || isList || this.after.lines[part.first].text.length >= MIN_DISTINCTIVE_LENGTH;
  }

  /** Pairs a gap's parts in order, by likeness. `next` is the new line that follows the gap. */
  private fill(left: readonly OutlinePart[], right: readonly OutlinePart[], next: number): void {
    let [fromLeft, fromRight] = [0, 0];
    for (const [index, part] of this.isRewrite(left, right) ? [] : right.entries()) {
      const near = left.slice(fromLeft, fromLeft + WINDOW).map((other, offset) => ({
        at: fromLeft + offset,
        likeness: this.likeness(other, part) - offset / 1000,
      }));
      const best = maxBy(near, ({ likeness }) => likeness);
      if (!best || best.likeness < MIN_LIKENESS) continue;
      const later = right.length > left.length ? right.slice(index + 1, index + WINDOW) : [];
      if (later.some((other) => this.likeness(left[best.at], other) > best.likeness + 0.1)) continue;
      this.replace(left.slice(fromLeft, best.at), right.slice(fromRight, index), part.first);
      this.pending.push([left[best.at], part]);
      [fromLeft, fromRight] = [best.at + 1, index + 1];
    }
    this.replace(left.slice(fromLeft), right.slice(fromRight), next);
  }

  private replace(left: readonly OutlinePart[], right: readonly OutlinePart[], next: number): void {
    if (this.isRewrite(left, right)) {
      for (const [index, part] of left.entries()) this.pending.push([part, right[index]]);
      return;
    }
    for (const gone of left)
      for (const { part } of linesOf(this.before, gone))
        this.result.deleted.push([part, right[0]?.first ?? next]);
    for (const fresh of right)
      for (const { part } of linesOf(this.after, fresh)) this.result.added.push(part);
  }

  /** One line in place of another is that line rewritten, unless they are two items of a list. */
  private isRewrite(left: readonly OutlinePart[], right: readonly OutlinePart[]): boolean {
    return (
      left.length === right.length &&
      left.every(
        (part, index) =>
          isLine(part) && isLine(right[index]) && this.isSameSlot(part, right[index], left.length),
      )
    );
  }

  private isSameSlot(a: OutlinePart, b: OutlinePart, count: number): boolean {
    const tag = this.tagOf(a.wrapper, 0);
    return (
      tag === this.tagOf(b.wrapper, 1) &&
      tag !== 'li' &&
      (count === 1 || tag === 'td' || !hasLetters(this.after.lines[b.first].text))
    );
  }

  private likeness(a: OutlinePart, b: OutlinePart): number {
    if (a.hash === b.hash) return 1;
    const [left, right] = [openingOf(this.before, a), openingOf(this.after, b)];
    // Records of one template are alike in all but their first lines, which name them.
    const heads =
      isLine(a) || isLine(b)
        ? 1
        : 2 * textSimilarity(masked(this.before.lines[a.first].text), masked(this.after.lines[b.first].text));
    return Math.min(heads, textSimilarity(masked(left), masked(right)));
  }

  private tagOf(element: number | undefined, side: number): string {
    return (side === 0 ? this.before : this.after).page.nodes[element ?? -1]?.tag ?? '';
  }

  /** New markup around old text leaves it deleted in one place and added in another. */
  private withStraysMatched(): Matching {
    const { result } = this;
    result.added.sort((a, b) => a.first - b.first);
    result.deleted.sort(([a], [b]) => b.first - a.first);
    const strays = new Map<number, OutlinePart[]>();
    for (const [part] of result.deleted) append(strays, part.hash, part);
    const counts = [this.before, this.after].map(({ lines }) =>
      result.added.length > 0 && strays.size > 0
        ? tally(lines.map(({ part }) => part.hash))
        : new Map<number, number>(),
    );
    const found = new Set<OutlinePart>();
    let previous: Pair | undefined;
    for (const part of result.added) {
      const options = strays.get(part.hash);
      const follows =
        options?.at(-1)?.first === (previous?.[0].first ?? -2) + 1 &&
        part.first === (previous?.[1].first ?? -2) + 1;
      // A short line that many records have, such as "In stock", belongs to the new record like the rest of it.
      const isUnique =
        this.isTelling(part) &&
        (counts.every((count) => count.get(part.hash) === 1) ||
          this.after.lines[part.first].text.length >= MIN_DISTINCTIVE_LENGTH);
      const partner = follows || isUnique ? options?.pop() : undefined;
      if (!partner) continue;
      result.equal.push((previous = [partner, part]));
      result.moved.push(previous);
      found.add(partner).add(part);
    }
    return {
      ...result,
      added: result.added.filter((part) => !found.has(part)),
      deleted: result.deleted.filter(([part]) => !found.has(part)).toReversed(),
    };
  }
}

function childrenOf(part: OutlinePart): readonly OutlinePart[] {
  return isLine(part) ? [part] : part.children;
}

function hasLetters(text: string): boolean {
  return /\p{L}.*\p{L}|\p{Lo}/u.test(text);
}

function masked(text: string): string {
  return text.slice(0, MAX_COMPARED_LENGTH).replace(/\d[\d.,]*/g, '0');
}

function openingOf({ lines }: Outline, { first, end }: OutlinePart): string {
  let text = '';
  for (let index = first; index < end && text.length < MAX_COMPARED_LENGTH; index++)
    text += `${lines[index].text} `;
  return text;
}
