// Describes what WIEN and SoftMealy learn. Both read a page once as flat tuples, so each list has its own machine.
import type { FieldPath } from './catalog.ts';
import type { Landmark } from './rule.ts';

/** This describes a place between two tokens, known by what lies to its left and right. */
export interface Separator {
  left: Landmark;
  right: Landmark;
}

/** After the value of `from` (`""` at the start), the transducer reads a value of `to`. */
export interface Transition {
  from: string;
  to: string;
  /** This is true if that value begins a new tuple. */
  isFirst: boolean;
  /** These are alternatives. An address has no end, since it lies in a tag. */
  starts: Separator[];
  ends: Separator[];
}

/** WIEN's machine is the special case of one cycle of transitions, each with one left and one right delimiter. */
export interface Machine {
  /** The machine reads the tuples of this list. The path is empty for the page's own fields. */
  list: FieldPath;
  /** Reading begins after the head and stops at the tail, where those are not empty. */
  head: Landmark;
  tail: Landmark;
  /** Each pass scans the whole range. The first one decides where tuples begin. */
  passes: Transition[][];
}
