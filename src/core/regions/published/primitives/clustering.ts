import { kmeans } from 'ml-kmeans';
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { groupBy, meanOf, sumOf } from '../../../iterables.ts';
import { type Budget, VISIT } from './budget.ts';

/**
 * Clusters in one pass: each item joins the cluster whose first member it is most like, if `affinity` is above zero
 * for any.
 */
export function clusterInOrder<Item>(
  items: Iterable<Item>,
  affinity: (leader: Item, item: Item) => number,
  budget: Budget,
): Item[][] {
  const clusters: Item[][] = [];
  for (const item of items) {
    budget.spend(VISIT * clusters.length);
    let [best, most]: [Item[] | undefined, number] = [undefined, 0];
    for (const cluster of clusters) {
      const own = affinity(cluster[0], item);
      if (own > most) [best, most] = [cluster, own];
    }
    if (best) best.push(item);
    else clusters.push([item]);
  }
  return clusters;
}

/** Returns the runs of neighbours that `joins` holds together. */
export function runsOf<Item>(
  items: readonly Item[],
  joins: (previous: Item, item: Item, index: number) => boolean,
): Item[][] {
  const runs: Item[][] = [];
  for (const [index, item] of items.entries()) {
    if (index > 0 && joins(items[index - 1], item, index)) runs[runs.length - 1].push(item);
    else runs.push([item]);
  }
  return runs;
}

/** An eigenvalue of the normalised affinities above this marks a cluster that keeps to itself. */
const MIN_EIGENVALUE = 0.4;

/** Runs Ng, Jordan and Weiss's spectral clustering, and returns the indexes in each cluster. */
export function spectralClusters(affinities: readonly number[][], budget: Budget): number[][] {
  const indexes = [...affinities.keys()];
  if (indexes.length < 2) return [indexes];
  budget.spend(10 * indexes.length ** 3);
  const scales = affinities.map((row) => 1 / Math.sqrt(sumOf(row, Number)));
  const normalised = new Matrix(
    affinities.map((row, i) => row.map((value, j) => value * scales[i] * scales[j])),
  );
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(normalised, {
    assumeSymmetric: true,
  });
  const leading = indexes.filter((index) => realEigenvalues[index] > MIN_EIGENVALUE);
  const points = indexes.map((row) => {
    const point = leading.map((column) => eigenvectorMatrix.get(row, column));
    const length = Math.hypot(...point) || 1;
    return point.map((value) => value / length);
  });
  const { clusters } = kmeans(points, leading.length, { initialization: 'mostDistant', seed: 1 });
  return [...groupBy(indexes, (index) => clusters[index]).values()];
}

export function varianceOf(values: readonly number[]): number {
  const mean = meanOf(values, Number);
  return meanOf(values, (value) => (value - mean) ** 2);
}
