// A wrapper's result, field by field instead of record by record.
import { shareOf, sampleEvenly } from '../../iterables.ts';
import type { FieldPath } from '../catalog.ts';
import { voteOf } from '../extract.ts';
import type { Extracted } from '../extracted.ts';
import type { Range, Tokens } from '../tokens.ts';
import type { Value } from '../values.ts';
import type { Field } from '../wrapper.ts';

/** A page or an item, with what one field has in it. A list's items are values without text. */
export interface Holding {
  tokens: Tokens;
  scope: Range;
  values: readonly Value[];
}

export interface Observation {
  path: FieldPath;
  field: Field;
  holdings: Holding[];
}

export interface Result {
  tokens: Tokens;
  record: Extracted;
}

/** A list comes before its fields. */
export function observe(
  fields: readonly Field[],
  results: readonly Result[],
  above: FieldPath = [],
): Observation[] {
  return fields.flatMap((field) => {
    const path = [...above, field.name];
    const itemsIn = ({ lists }: Extracted): Extracted[] => lists.get(field.name) ?? [];
    const holdings = results.map(({ tokens, record }) => ({
      tokens,
      scope: record.range,
      values: record.values.get(field.name) ?? itemsIn(record).map(({ range }) => ({ text: '', range })),
    }));
    const items = results.flatMap(({ tokens, record }) =>
      itemsIn(record).map((item) => ({ tokens, record: item })),
    );
    return [{ path, field, holdings }, ...(field.type === 'list' ? observe(field.fields, items, path) : [])];
  });
}

export function filledAmong(holdings: readonly Holding[]): Holding[] {
  return holdings.filter(({ values }) => values.length > 0);
}

export function textsIn(holdings: readonly Holding[]): string[] {
  return holdings.flatMap(({ values }) => values.map(({ text }) => text));
}

/** Running every rule is several times the cost of extracting, so it is done on a few records. */
const AGREEMENT_SAMPLE = 12;

/** The share of a field's rules, the backward one among them, that find what their vote found. */
export function agreementIn({ field, holdings }: Observation): number {
  if (field.type === 'list' || field.many) return 1;
  const rules = [...field.rules, ...(field.backward ? [field.backward] : [])];
  const votes = sampleEvenly(filledAmong(holdings), AGREEMENT_SAMPLE).flatMap(({ tokens, scope, values }) =>
    rules.map((rule) => voteOf(tokens, scope, field, rule)?.text === values[0].text),
  );
  return votes.length > 0 ? shareOf(votes, Boolean) : 1;
}
