import { countBelow } from '../iterables.ts';

/** Returns the indexes of a longest strictly rising run through some numbers, by patience sorting. */
export function findLongestIncreasing(values: readonly number[]): Set<number> {
  const [tops, ends]: number[][] = [[], []];
  const previous = values.map((value, index) => {
    const pile = countBelow(tops, value);
    [tops[pile], ends[pile]] = [value, index];
    return ends[pile - 1] ?? -1;
  });
  const kept = new Set<number>();
  for (let index = ends.at(-1) ?? -1; index >= 0; index = previous[index]) kept.add(index);
  return kept;
}
