// Scores a candidate from its features: a linear part plus one small hidden layer, with fitted weights.
import type { Features } from './features.ts';
import fitted from './weights.json' with { type: 'json' };

export interface Weights {
  /** These are the names of the features, in the order that the weights take them. */
  features: readonly string[];
  linear: Unit;
  /** Each unit adds its rectified sum, times its gain. */
  hidden: readonly (Unit & { gain: number })[];
}

interface Unit {
  bias: number;
  weights: readonly number[];
}

export const FITTED_WEIGHTS: Weights = fitted;

/** Returns the log-odds against "this page has no list", which scores zero. */
export function score(features: Features, weights: Weights): number {
  const values = weights.features.map((name) => features[name]);
  let total = sum(weights.linear, values);
  for (const unit of weights.hidden) total += unit.gain * Math.max(0, sum(unit, values));
  return total;
}

function sum({ bias, weights }: Unit, values: readonly number[]): number {
  let total = bias;
  for (let index = 0; index < values.length; index++) total += weights[index] * values[index];
  return total;
}
