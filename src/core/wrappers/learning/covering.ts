// Sequential covering, and the choice of a few unlike rules to vote.
import { maxBy } from '../../iterables.ts';
import type { Rule } from '../model/rule.ts';
import type { Candidate } from './context.ts';

/** On one example. Finding nothing is `right` where the value is absent, and `silent` where it is not. */
export type Verdict = 'right' | 'silent' | 'wrong';

export interface Judged extends Candidate {
  verdicts: readonly Verdict[];
}

/** A rule that is right on every example. */
export interface Cover {
  rule: Rule;
  cost: number;
  key: string;
  isBackward: boolean;
}

/** A further disjunct suggests that the first one has mistaken an accident for the template. */
const DISJUNCT_COST = 0.45;

/** More voters seldom change a result, and each is a line in the wrapper's file. */
const MAX_VOTERS = 5;

/** A rule that costs this much more than the best would only outvote it with mistakes. */
const MAX_VOTER_HANDICAP = 0.3;

/** Adds the candidate that covers most of what is left and errs on none of it, until nothing is left. */
function cover(pool: readonly Judged[], isPositive: readonly boolean[]): Cover | undefined {
  const chosen: Judged[] = [];
  let left = [...isPositive.keys()];
  while (left.some((index) => isPositive[index])) {
    const covered = ({ verdicts }: Judged): number =>
      left.filter((index) => isPositive[index] && verdicts[index] === 'right').length;
    const usable = pool.filter(
      (each) => covered(each) > 0 && left.every((index) => each.verdicts[index] !== 'wrong'),
    );
    const best = maxBy(usable, (each) => covered(each) / left.length - each.cost);
    if (!best) return undefined;
    chosen.push(best);
    left = left.filter((index) => !isPositive[index] || best.verdicts[index] !== 'right');
  }
  const cost = Math.max(...chosen.map((each) => each.cost)) + DISJUNCT_COST * (chosen.length - 1);
  return {
    rule: chosen.map(({ disjunct }) => disjunct),
    cost,
    key: chosen[0].key,
    isBackward: chosen.every((each) => each.isBackward),
  };
}

/** Every perfect candidate, and the best disjunction. Cheapest first. */
export function coversOf(pool: readonly Judged[], isPositive: readonly boolean[]): Cover[] {
  const perfect = pool
    .filter(({ verdicts }) => verdicts.every((verdict) => verdict === 'right'))
    .map(({ disjunct, cost, key, isBackward }): Cover => ({ rule: [disjunct], cost, key, isBackward }));
  const covers = [
    cover(pool, isPositive),
    cover(
      pool.filter(({ isBackward }) => isBackward),
      isPositive,
    ),
  ];
  const disjunctions = covers.filter((each) => each !== undefined).filter(({ rule }) => rule.length > 1);
  return [...perfect, ...disjunctions].toSorted((a, b) => a.cost - b.cost);
}

/** The best rule, and the next best that each depend on a landmark of their own. */
export function votersAmong(covers: readonly Cover[]): Cover[] {
  const voters: Cover[] = [];
  for (const each of covers) {
    if (voters.length === MAX_VOTERS || each.cost > covers[0].cost + MAX_VOTER_HANDICAP) break;
    if (voters.every(({ key }) => key !== each.key)) voters.push(each);
  }
  // Two rules cannot outvote each other.
  return voters.length === 2 ? voters.slice(0, 1) : voters;
}
