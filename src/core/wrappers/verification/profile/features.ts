// In Kushmerick's verification (RAPTURE), each feature of a value is normally distributed, and their probabilities
// combine.
import { meanOf, sumOf } from '../../../iterables.ts';
import { type FieldProfile, splitList } from '../../model/profile.ts';

const density =
  (pattern: RegExp) =>
  (text: string): number =>
    (text.match(pattern)?.length ?? 0) / (text.length || 1);

/** `spread` is the deviation assumed while there are few values, since one example shows none. */
const FEATURES: readonly { of: (text: string) => number; spread: number }[] = [
  { of: (text) => Math.log(1 + text.length), spread: 0.55 },
  { of: (text) => Math.log(text.split(' ').length), spread: 0.55 },
  { of: density(/\p{Nd}/gu), spread: 0.15 },
  { of: density(/\p{L}/gu), spread: 0.17 },
  { of: density(/\p{Lu}/gu), spread: 0.17 },
  { of: density(/[\p{P}\p{S}]/gu), spread: 0.12 },
];

/** The assumed deviation counts as so many values, and never shrinks below this share of itself. */
const PRIOR_WEIGHT = 3;
const MIN_SPREAD_SHARE = 0.5;

export type Moments = Pick<FieldProfile, 'means' | 'variances'>;

const formatNumbers = (numbers: readonly number[]): string =>
  numbers.map((each) => Number(each.toFixed(3))).join(' ');
const parseNumbers = (text: string): number[] =>
  FEATURES.map((_, index) => Number(splitList(text)[index]) || 0);

export function computeMoments(texts: readonly string[]): Moments {
  const columns = FEATURES.map(({ of }) => texts.map(of));
  const means = columns.map((column) => meanOf(column, (value) => value));
  return {
    means: formatNumbers(means),
    variances: formatNumbers(
      columns.map((column, index) => meanOf(column, (value) => (value - means[index]) ** 2)),
    ),
  };
}

/** Returns the moments of two samples together, the second being `share` of the whole. */
export function poolMoments(a: Moments, b: Moments, share: number): Moments {
  const [means, variances] = (['means', 'variances'] as const).map((key) => [
    parseNumbers(a[key]),
    parseNumbers(b[key]),
  ]);
  const blend = ([left, right]: number[][], index: number): number =>
    left[index] * (1 - share) + right[index] * share;
  return {
    means: formatNumbers(FEATURES.map((_, index) => blend(means, index))),
    variances: formatNumbers(
      FEATURES.map(
        (_, index) =>
          blend(variances, index) + share * (1 - share) * (means[0][index] - means[1][index]) ** 2,
      ),
    ),
  };
}

/**
 * Returns a function that gives, from 0 to 1, the geometric mean of each feature's density, against that of a perfectly
 * typical value.
 */
export function createProbabilityModel(profile: FieldProfile): (text: string) => number {
  const [means, variances] = [parseNumbers(profile.means), parseNumbers(profile.variances)];
  const trust = profile.count / (profile.count + PRIOR_WEIGHT);
  const widened = FEATURES.map(
    ({ spread }, index) =>
      trust * variances[index] + Math.max(1 - trust, MIN_SPREAD_SHARE ** 2) * spread ** 2,
  );
  return (text) =>
    Math.exp(
      -sumOf(FEATURES, ({ of }, index) => (of(text) - means[index]) ** 2 / widened[index]) /
        (2 * FEATURES.length),
    );
}
