// Compares the figures that the bench measures with the bounds in `floors.json`.
import type { Figures } from './part.ts';

/** A figure has a floor if more is better, and a ceiling if it counts mistakes. */
export type Bound = { min: number } | { max: number };

/** Bounds are written to this many decimals, and figures are rounded likewise before they are compared. */
const DECIMALS = 3;

/** Returns a sentence for each figure that is out of bounds, was not measured, or has no bound. */
export function findFailures(bounds: Readonly<Record<string, Bound>>, figures: Figures): string[] {
  return [...new Set([...Object.keys(bounds), ...Object.keys(figures)])].flatMap((name) => {
    if (!Number.isFinite(figures[name])) return `${name} was not measured.`;
    const value = Number(figures[name].toFixed(DECIMALS));
    if (!(name in bounds)) return `${name} is ${value}, and has no bound in bench/floors.json.`;
    const bound = bounds[name];
    if ('min' in bound)
      return value < bound.min ? `${name} fell to ${value}; its floor is ${bound.min}.` : [];
    return value > bound.max ? `${name} rose to ${value}; its ceiling is ${bound.max}.` : [];
  });
}
