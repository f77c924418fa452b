import type { Profile } from './profile.ts';

import type { Machine } from './machine.ts';
import type { Rule } from './rule.ts';
import type { ValueType } from './values.ts';

/** A catalog node with its rules. Where there are several they vote, and "absent" is a vote too. */
export type Field = ValueField | ListField;

export interface ValueField {
  name: string;
  type: ValueType;
  many: boolean;
  /** Find the items, if there are many. */
  items: Rule[];
  /** Find the value, in the record or in each item. */
  rules: Rule[];
  /** Works from the other end. It has no vote; where it disagrees, the value is in doubt. */
  backward?: Rule;
  /** Texts such as "n/a" that the page shows in place of a value. */
  placeholders: string[];
}

export interface ListField {
  name: string;
  type: 'list';
  items: Rule[];
  fields: Field[];
}

export interface Wrapper {
  name: string;
  /** The addresses that it is for, with `*` for any run of characters. */
  pattern: string;
  fields: Field[];
  /** What WIEN or SoftMealy learned. Then the fields are only a catalog, and have no rules. */
  machines?: Machine[];
  /** Absent until the wrapper has extracted something. */
  profile?: Profile;
}
