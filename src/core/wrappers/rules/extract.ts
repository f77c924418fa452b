// Applies a wrapper's fields to a page, from the top of the catalog down.
import { groupBy, maxBy, sumOf } from '../../iterables.ts';
import type { Page } from '../../page/page.ts';
import { runMachines } from './run-machines.ts';
import { type Extracted, hasValues } from '../model/extracted.ts';
import type { Rule } from '../model/rule.ts';
import { findItems, findValue } from './run.ts';
import { type Range, type Tokens, tokensOf } from '../model/tokens.ts';
import type { ExtractedValue } from '../model/values.ts';
import type { Field, ValueField, Wrapper } from '../model/wrapper.ts';

/** Each rule's vote counts this much of the one before: the best can be outvoted by two, but not by one. */
const VOTE_DECAY = 0.85;

export function applyWrapper(
  { fields, machines }: Pick<Wrapper, 'fields' | 'machines'>,
  page: Page,
): Extracted {
  const tokens = tokensOf(page);
  return machines ? runMachines(tokens, fields, machines) : extractIn(tokens, tokens.all, fields);
}

export function extractIn(tokens: Tokens, range: Range, fields: readonly Field[]): Extracted {
  const record: Extracted = { range, values: new Map(), lists: new Map() };
  for (const field of fields) {
    if (field.type === 'list') {
      const items = voteOnItems(tokens, range, field.items).map((item) =>
        extractIn(tokens, item, field.fields),
      );
      record.lists.set(field.name, items.filter(hasValues));
    } else {
      const scopes = field.many ? voteOnItems(tokens, range, field.items) : [range];
      record.values.set(
        field.name,
        scopes.flatMap((scope) => voteOnValue(tokens, scope, field) ?? []),
      );
    }
  }
  return record;
}

export function voteOnItems(tokens: Tokens, scope: Range, rules: readonly Rule[]): Range[] {
  return (
    takeVote(
      rules,
      (rule) => findItems(tokens, scope, rule),
      (items) => items.map(({ start }) => start).join(),
    ) ?? []
  );
}

export function voteOnValue(tokens: Tokens, scope: Range, field: ValueField): ExtractedValue | undefined {
  return takeVote(
    field.rules,
    (rule) => applyValueRule(tokens, scope, field, rule),
    (value) => value?.text ?? '',
  );
}

export function applyValueRule(
  tokens: Tokens,
  scope: Range,
  { type, placeholders }: ValueField,
  rule: Rule,
): ExtractedValue | undefined {
  const value = findValue(tokens, scope, rule, type);
  return value && placeholders.includes(value.text) ? undefined : value;
}

/** Stops asking once the rules that are left could not change the result. */
function takeVote<Answer>(
  rules: readonly Rule[],
  ask: (rule: Rule) => Answer,
  keyOf: (answer: Answer) => string,
): Answer | undefined {
  if (rules.length <= 2) return rules.length > 0 ? ask(rules[0]) : undefined;
  const half = sumOf(rules, (_, rank) => VOTE_DECAY ** rank) / 2;
  const votes: { answer: Answer; key: string; weight: number }[] = [];
  let support = 0;
  for (const [rank, rule] of rules.entries()) {
    const answer = ask(rule);
    votes.push({ answer, key: keyOf(answer), weight: VOTE_DECAY ** rank });
    if (votes[rank].key === votes[0].key && (support += votes[rank].weight) > half) return votes[0].answer;
  }
  return maxBy(groupBy(votes, ({ key }) => key).values(), (group) =>
    sumOf(group, ({ weight }) => weight),
  )?.[0].answer;
}
