// Covers the examples with rules by sequential covering, and chooses a few unlike rules to vote.
import { maxBy } from '../../iterables.ts';
import type { Rule } from '../model/rule.ts';
import type { RuleCandidate } from './context.ts';

/**
 * This is a rule's result on one example. Finding nothing is `right` where the value is absent, and `silent` where it
 * is not.
 */
export type ExampleOutcome = 'right' | 'silent' | 'wrong';

export interface TestedCandidate extends RuleCandidate {
  outcomes: readonly ExampleOutcome[];
}

/** This describes a rule that is right on every example. */
export interface CoveringRule {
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
const MAX_VOTER_EXTRA_COST = 0.3;

/** Adds the candidate that covers most of what is left and errs on none of it, until nothing is left. */
function coverSequentially(
  pool: readonly TestedCandidate[],
  isPositive: readonly boolean[],
): CoveringRule | undefined {
  const chosen: TestedCandidate[] = [];
  let left = [...isPositive.keys()];
  while (left.some((index) => isPositive[index])) {
    const covered = ({ outcomes }: TestedCandidate): number =>
      left.filter((index) => isPositive[index] && outcomes[index] === 'right').length;
    const usable = pool.filter(
      (each) => covered(each) > 0 && left.every((index) => each.outcomes[index] !== 'wrong'),
    );
    const best = maxBy(usable, (each) => covered(each) / left.length - each.cost);
    if (!best) return undefined;
    chosen.push(best);
    left = left.filter((index) => !isPositive[index] || best.outcomes[index] !== 'right');
  }
  const cost = Math.max(...chosen.map((each) => each.cost)) + DISJUNCT_COST * (chosen.length - 1);
  return {
    rule: chosen.map(({ disjunct }) => disjunct),
    cost,
    key: chosen[0].key,
    isBackward: chosen.every((each) => each.isBackward),
  };
}

/** Returns every perfect candidate, and the best disjunction, cheapest first. */
export function findCoveringRules(
  pool: readonly TestedCandidate[],
  isPositive: readonly boolean[],
): CoveringRule[] {
  const perfect = pool
    .filter(({ outcomes }) => outcomes.every((outcome) => outcome === 'right'))
    .map(({ disjunct, cost, key, isBackward }): CoveringRule => ({
      rule: [disjunct],
      cost,
      key,
      isBackward,
    }));
  const covers = [
    coverSequentially(pool, isPositive),
    coverSequentially(
      pool.filter(({ isBackward }) => isBackward),
      isPositive,
    ),
  ];
  const disjunctions = covers.filter((each) => each !== undefined).filter(({ rule }) => rule.length > 1);
  return [...perfect, ...disjunctions].toSorted((a, b) => a.cost - b.cost);
}

/** Returns the best rule, and the next best that each depend on a landmark of their own. */
export function chooseVoters(covers: readonly CoveringRule[]): CoveringRule[] {
  const voters: CoveringRule[] = [];
  for (const each of covers) {
    if (voters.length === MAX_VOTERS || each.cost > covers[0].cost + MAX_VOTER_EXTRA_COST) break;
    if (voters.every(({ key }) => key !== each.key)) voters.push(each);
  }
  // Two rules cannot outvote each other.
  return voters.length === 2 ? voters.slice(0, 1) : voters;
}
