// Describes what WIEN and SoftMealy learn. Both read a page once as flat tuples, so each list has its own machine.
import type { FieldPath } from './catalog.ts';
import type { Landmark } from './rule.ts';

/** A place between two tokens, known by what lies to its left and right. */
export interface Separator {
  left: Landmark;
  right: Landmark;
}

/** A move of the transducer: after the value of `from` (`""` at the start), read a value of `to`. */
export interface Edge {
  from: string;
  to: string;
  /** Whether that value begins a new tuple. */
  isFirst: boolean;
  /** Alternatives. An address has no end, since it lies in a tag. */
  starts: Separator[];
  ends: Separator[];
}

/** WIEN's is the special case of one cycle of edges, each with one left and one right delimiter. */
export interface Machine {
  /** The list whose tuples it reads; empty for the page's own fields. */
  list: FieldPath;
  /** Reading begins after the head and stops at the tail, where those are not empty. */
  head: Landmark;
  tail: Landmark;
  /** Each pass scans the whole range. The first one decides where tuples begin. */
  passes: Edge[][];
}
