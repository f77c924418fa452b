// Decides which occurrences of their values make up each labelled item of a list.
import { takeCheapest, countBelow, maxBy, meanOf } from '../../iterables.ts';
import { hull, meets, type Range, type Tokens } from '../tokens.ts';
import { occurrenceCost } from './plausibility.ts';

/** For each of an item's labelled values, the places where it occurs, in order. */
export type ItemValues = readonly (readonly Range[])[];

export interface Placement {
  /** For each item: from the first of its values to the last. In order, and never overlapping. */
  cores: Range[];
  /** For each item: the chosen occurrence of each value. */
  values: Range[][];
  cost: number;
}

/** Placements carried from one item to the next, and occurrences tried for each. */
const BEAM = 6;
const MAX_OPTIONS = 60;

/** For each doubling of an item's length, and of the gap between two items. */
const SIZE_COST = 0.25;
const GAP_COST = 0.12;

/** For an item that is not in the same kind of element as the one before it. */
const UNLIKE_COST = 0.5;

/** For a value that is a part of another field's. */
const OVERLAP_COST = 0.6;

/** The likeliest placements, or else the index of the first item that has no place after the one before it. */
export function placeItems(tokens: Tokens, items: readonly ItemValues[]): Placement[] | number {
  let placements: Placement[] = [{ cores: [], values: [], cost: 0 }];
  // The cheapest placements may all lie too late for a later item. The one that ends first always leaves room.
  let [earliest] = placements;
  for (const [index, values] of items.entries()) {
    const extend = ({ cores, values: placed, cost }: Placement): Placement[] => {
      const previous = cores.at(-1);
      return coresOf(tokens, values, previous?.end ?? 0).map(({ core, chosen, cost: own }) => ({
        values: [...placed, chosen],
        cores: [...cores, core],
        cost: cost + own + (previous ? stepCost(tokens, previous, core) : 0),
      }));
    };
    const [next, reserves] = [placements.flatMap(extend), extend(earliest)];
    const first = maxBy([...reserves, ...next], ({ cores }) => -cores[index].end);
    if (!first) return index;
    earliest = first;
    placements = takeCheapest(next.length > 0 ? next : reserves, BEAM);
  }
  return placements;
}

function stepCost(tokens: Tokens, previous: Range, next: Range): number {
  const [a, b] = [previous, next].map((core) => tokens.page.nodes[tokens.around(core)]);
  return GAP_COST * Math.log2(2 + next.start - previous.end) + (a.tag === b.tag ? 0 : UNLIKE_COST);
}

/** Around each occurrence of the item's rarest value, the nearest occurrences of the others. */
function coresOf(
  tokens: Tokens,
  values: ItemValues,
  from: number,
): { core: Range; chosen: Range[]; cost: number }[] {
  const left = values.map((ranges) => ranges.filter(({ start }) => start >= from));
  const rarest = maxBy(left, ({ length }) => -length) ?? [];
  const starts = left.map((ranges) => ranges.map(({ start }) => start));
  const sizeOf = (range: Range): number => {
    const { start, end } = tokens.inside(tokens.around(range));
    return Math.log2(2 + end - start) + Math.log2(2 + range.end - range.start);
  };
  return rarest.slice(0, MAX_OPTIONS).map((anchor) => {
    const chosen = left.map((ranges, index) => {
      const at = countBelow(starts[index], anchor.start);
      const near = ranges.slice(Math.max(0, at - 2), at + 3).map((range) => ({
        range,
        own: occurrenceCost(tokens, range) + (cuts(range, anchor) ? OVERLAP_COST : 0),
      }));
      const distance = ({ range, own }: (typeof near)[number]): number =>
        own + SIZE_COST * sizeOf(hull([anchor, range]));
      return ranges === rarest
        ? { range: anchor, own: occurrenceCost(tokens, anchor) }
        : (maxBy(near, (each) => -distance(each)) ?? near[0]);
    });
    const core = hull(chosen.map(({ range }) => range));
    return {
      core,
      chosen: chosen.map(({ range }) => range),
      cost: (SIZE_COST * sizeOf(core)) / 2 + meanOf(chosen, ({ own }) => own),
    };
  });
}

function cuts(a: Range, b: Range): boolean {
  return meets(a, b) && (a.start !== b.start || a.end !== b.end);
}
