// Trains U-REST's two linear SVMs. The same pages always give the same weights.
import { maxBy, sampleEvenly } from '../../src/core/iterables.ts';
import { textOfNode } from '../../src/core/page/text.ts';
import {
  dot,
  type Subtree,
  Urest,
  type UrestWeights,
} from '../../src/core/regions/published/methods/urest.ts';
import { Budget } from '../../src/core/regions/published/primitives/budget.ts';
import { Dom } from '../../src/core/regions/published/primitives/dom.ts';
import { Random } from '../random.ts';
import { scorePage } from '../regions/scoring.ts';
import type { Case } from './cases.ts';

const STEPS = 200_000;
const REGULARISATION = 0.002;

/** Pairs of each sign, and losing clusters, taken from one page. */
const SAMPLES_PER_PAGE = 30;

/** A page whose best cluster is worse than this has nothing to teach about ranking. */
const MIN_BEST_F1 = 0.5;

interface Sample {
  features: number[];
  sign: 1 | -1;
}

/** Pegasos: stochastic subgradient descent on the hinge loss. */
function trainSvm(samples: readonly Sample[]): number[] {
  const random = new Random(1);
  let weights = [...samples[0].features, 0].map(() => 0);
  for (let step = 1; step <= STEPS; step++) {
    const { features, sign } = random.pick(samples);
    const pull = sign * dot(weights, features) < 1 ? sign / (REGULARISATION * step) : 0;
    weights = weights.map((weight, index) => weight * (1 - 1 / step) + pull * (features[index] ?? 1));
  }
  return weights.map((weight) => Math.round(weight * 100) / 100 || 0);
}

export function urestOn({ page }: Case): Urest {
  return new Urest(new Dom(page, new Budget(Infinity)));
}

/** Two records of a page are alike; a record and another subtree with the same tag are not. */
function pairsIn(each: Case): Sample[] {
  const [urest, { nodes }, random] = [urestOn(each), each.page, new Random(1)];
  const holds = ({ id }: Subtree, index: number): boolean =>
    each.places[index] !== undefined &&
    id < each.places[index].start &&
    nodes[id].end >= each.places[index].end;
  const records = [...each.places.keys()].flatMap(
    (index) =>
      urest.subtrees.find(
        (subtree) => holds(subtree, index) && !holds(subtree, index - 1) && !holds(subtree, index + 1),
      ) ?? [],
  );
  const others = urest.subtrees.filter(
    (subtree) => !records.includes(subtree) && subtree.tree.label === records[0]?.tree.label,
  );
  if (records.length < 2 || others.length === 0) return [];
  return Array.from({ length: SAMPLES_PER_PAGE }).flatMap((): Sample[] => [
    { features: urest.pairFeatures(random.pick(records), random.pick(records)), sign: 1 },
    { features: urest.pairFeatures(random.pick(records), random.pick(others)), sign: -1 },
  ]);
}

/** Ranking is learned from differences: the best cluster's features less each much worse one's. */
function preferencesIn(each: Case, similarity: readonly number[]): Sample[] {
  const urest = urestOn(each);
  const clusters = urest
    .clusters(similarity)
    .map((cluster) => ({ cluster, features: urest.clusterFeatures(cluster) }));
  const large = clusters
    .toSorted((a, b) => b.features[1] - a.features[1])
    .slice(0, SAMPLES_PER_PAGE)
    .map(({ cluster, features }) => ({
      features,
      f1: scorePage(each.truth, [cluster.map(({ id }) => ({ text: textOfNode(each.page, id), fields: {} }))])
        .f1,
    }));
  const best = maxBy(large, ({ f1 }) => f1);
  if (!best || best.f1 < MIN_BEST_F1) return [];
  return sampleEvenly(
    large.filter(({ f1 }) => f1 < best.f1 / 2),
    SAMPLES_PER_PAGE,
  ).flatMap(({ features }) =>
    ([1, -1] as const).map((sign) => ({
      features: features.map((value, index) => sign * (best.features[index] - value)),
      sign,
    })),
  );
}

export function trainUrest(cases: readonly Case[]): UrestWeights {
  const lists = cases.filter(({ places }) => places.length > 1);
  const similarity = trainSvm(lists.flatMap(pairsIn));
  return { similarity, ranking: trainSvm(lists.flatMap((each) => preferencesIn(each, similarity))) };
}
