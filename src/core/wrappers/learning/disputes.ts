// Where an optional field is missing, a rule that goes by position takes its neighbour's value. Then two
// fields claim one value, and the field whose examples look less like it is the one that is wrong.
import { getOrCompute } from '../../iterables.ts';
import { textSimilarity } from '../../page/text.ts';
import { electValue } from '../extract.ts';
import { meets } from '../tokens.ts';
import type { Value } from '../values.ts';
import type { Field, ValueField } from '../wrapper.ts';
import type { Sample, Scope } from './lesson.ts';

const known = new WeakMap<ValueField, Map<Scope, Value | null>>();

/** The samples with the values that a field must give up marked as taken; nothing if there are none. */
export function disputesOf(
  field: ValueField,
  fields: readonly Field[],
  examples: readonly Scope[],
  samples: readonly Sample[],
): Sample[] | undefined {
  const isSingleText = (each: Field): each is ValueField => each.type === 'text' && !each.many;
  if (!isSingleText(field) || samples.length === 0) return undefined;
  const valueIn = (scope: Scope, each: ValueField): Value | undefined =>
    getOrCompute(
      getOrCompute(known, each, () => new Map()),
      scope,
      () => electValue(scope.tokens, scope.range, each) ?? null,
    ) ?? undefined;
  const shareValue = (scope: Scope, other: ValueField): boolean => {
    const [own, theirs] = [valueIn(scope, field), valueIn(scope, other)];
    return own !== undefined && theirs !== undefined && meets(own.range, theirs.range);
  };
  const rivals = fields
    .filter(isSingleText)
    .filter((other) => other !== field && !examples.some((scope) => shareValue(scope, other)));
  const fit = (text: string, each: ValueField): number =>
    Math.max(
      0,
      ...examples.map((scope) => textSimilarity(shapeOf(text), shapeOf(valueIn(scope, each)?.text ?? ''))),
    );
  const marked = samples.map((sample) => {
    const own = valueIn(sample, field);
    const isLost =
      own !== undefined &&
      rivals.some((other) => shareValue(sample, other) && fit(own.text, other) > fit(own.text, field));
    return { ...sample, taken: isLost ? own.range : undefined };
  });
  return marked.some(({ taken }) => taken) ? marked : undefined;
}

function shapeOf(text: string): string {
  return text.replace(/\p{L}+/gu, 'a').replace(/\p{Nd}/gu, '0');
}
