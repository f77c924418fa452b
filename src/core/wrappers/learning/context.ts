// What the learner has to go on for one node of the catalog.
import type { Disjunct } from '../model/rule.ts';
import type { Range, Tokens } from '../model/tokens.ts';

/** A page, or an item of a list, within which rules work. */
export interface Scope {
  tokens: Tokens;
  range: Range;
}

/** A scope with the places in it where what is wanted may be. */
export interface Goal extends Scope {
  places: readonly Range[];
}

export interface Sample extends Scope {
  /** A value in it that belongs to another field. */
  taken?: Range;
}

export interface Lesson {
  /** The field's name, with those of the lists around it. */
  path: string;
  /** Words of that name. A class or a label that has one probably means the field. */
  hints: readonly string[];
  /** The squashed texts of all labelled values, which are data and so no landmarks. */
  data: ReadonlySet<string>;
  /** Some unlabelled scopes, such as the other records of a list. */
  samples: readonly Sample[];
}

/** A possible disjunct. Its cost estimates how likely it is to fail on another page; a good one costs under 0.5. */
export interface Candidate {
  disjunct: Disjunct;
  cost: number;
  /** The landmark that it mainly depends on. Rules with the same one fail together. */
  key: string;
  isBackward: boolean;
}

export function hintsOf(name: string): string[] {
  const words =
    name
      .replace(/_url$/, '')
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/\p{L}{3,}/gu) ?? [];
  return words.map((word) => word.replace(/(?<=.{4})(?:ies|y|s)$/, ''));
}

export function mentions(text: string, { hints }: Lesson): boolean {
  const lower = text.toLowerCase();
  return hints.length > 0 && hints.every((hint) => lower.includes(hint));
}
