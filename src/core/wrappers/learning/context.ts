// Describes what the learner has to go on for one node of the catalog.
import type { Disjunct } from '../model/rule.ts';
import type { Range, Tokens } from '../model/tokens.ts';

/** A scope is a page, or an item of a list, within which rules work. */
export interface Scope {
  tokens: Tokens;
  range: Range;
}

/** This is a scope with the places in it where the wanted value may be. */
export interface TargetScope extends Scope {
  places: readonly Range[];
}

export interface UnlabelledScope extends Scope {
  /** This value in the scope belongs to another field. */
  taken?: Range;
}

export interface LearningContext {
  /** This is the field's name, with those of the lists around it. */
  path: string;
  /** These are words of that name. A class or a label that has one probably means the field. */
  hints: readonly string[];
  /** These are the squashed texts of all labelled values, which are data and so no landmarks. */
  data: ReadonlySet<string>;
  /** These are some unlabelled scopes, such as the other records of a list. */
  samples: readonly UnlabelledScope[];
}

/**
 * A candidate is a possible disjunct. Its cost estimates how likely it is to fail on another page; a good one costs
 * under 0.5.
 */
export interface RuleCandidate {
  disjunct: Disjunct;
  cost: number;
  /** The candidate mainly depends on this landmark. Rules with the same one fail together. */
  key: string;
  isBackward: boolean;
}

export function splitFieldName(name: string): string[] {
  const words =
    name
      .replace(/_url$/, '')
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/\p{L}{3,}/gu) ?? [];
  return words.map((word) => word.replace(/(?<=.{4})(?:ies|y|s)$/, ''));
}

export function mentionsField(text: string, { hints }: LearningContext): boolean {
  const lower = text.toLowerCase();
  return hints.length > 0 && hints.every((hint) => lower.includes(hint));
}
