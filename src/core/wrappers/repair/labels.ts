// Turns relocated fields into labels, as a user would have given them, and checks learned rules against the rest.
import { shareOf } from '../../iterables.ts';
import { normalizeText } from '../../page/text.ts';
import type { Extracted } from '../extracted.ts';
import type { Labelled } from '../labels.ts';
import { trimmed } from '../learning/occurrences.ts';
import { meets } from '../tokens.ts';
import { textsIn } from '../verification/observations.ts';
import type { Relocation } from './relocate.ts';

/** The first and last values of a many-valued field show the learner its whole run. */
const LABELLED_VALUES = 12;

/** The labels of one of the scopes that some fields were found in, with at most `itemCount` items for each list. */
export function labelsFrom(relocations: readonly Relocation[], scope: number, itemCount: number): Labelled {
  const labelled: Required<Pick<Labelled, 'values' | 'lists' | 'suggested'>> = {
    values: {},
    lists: {},
    suggested: {},
  };
  const set = <Value>(record: Record<string, Value>, name: string, value: Value): void =>
    void Object.defineProperty(record, name, { value, enumerable: true, writable: true, configurable: true });
  for (const relocation of relocations) {
    const { field, holdings, items, inner } = relocation;
    const { tokens, values } = holdings[scope];
    if (field.type !== 'list') {
      const shown =
        values.length > LABELLED_VALUES
          ? [...values.slice(0, LABELLED_VALUES - 1), values[values.length - 1]]
          : values;
      set(
        labelled.values,
        field.name,
        shown.map(({ text, range }) => ({
          text,
          at: tokens.extentOf(field.type === 'text' ? trimmed(tokens, range) : range),
        })),
      );
      continue;
    }
    set(
      labelled.suggested,
      field.name,
      values.map(({ range }) => tokens.extentOf(range)),
    );
    set(
      labelled.lists,
      field.name,
      tellingItems(relocation, scope, itemCount).map((index) => ({
        at: tokens.extentOf(items[index].range),
        ...labelsFrom(inner, index, itemCount),
      })),
    );
  }
  return labelled;
}

/** In order: the first item of each combination of present fields, the fullest first, and then further ones. */
function tellingItems({ items, inner }: Relocation, scope: number, count: number): number[] {
  const presence = (index: number): string =>
    inner.map(({ holdings }) => Math.sign(holdings[index].values.length)).join('');
  const own = [...items.keys()].filter(
    (index) => items[index].owner === scope && presence(index).includes('1'),
  );
  const firsts = own
    .filter((index) => own.find((other) => presence(other) === presence(index)) === index)
    .toSorted((a, b) => presence(b).localeCompare(presence(a)));
  return [...new Set([...firsts, ...own.slice(-1), ...own])].slice(0, count).toSorted((a, b) => a - b);
}

/** From 0 to 1: how faithfully a record, as learned rules extract it, has what was found in one scope. */
export function faithfulness(
  { field, holdings, items, inner }: Relocation,
  scope: number,
  record: Extracted | undefined,
): number {
  const wanted = holdings[scope].values;
  const got = record?.values.get(field.name) ?? record?.lists.get(field.name) ?? [];
  if (wanted.length === 0 || got.length === 0) return Number(wanted.length === got.length);
  if (field.type !== 'list') {
    const texts = new Set(textsIn([holdings[scope]]).map(normalizeText));
    return (
      (record?.values.get(field.name) ?? []).filter(({ text }) => texts.has(normalizeText(text))).length /
      Math.max(wanted.length, got.length)
    );
  }
  const records = record?.lists.get(field.name) ?? [];
  const own = [...items.keys()].filter((index) => items[index].owner === scope);
  const sameItems = shareOf(own, (index) => {
    const partner = records.find(({ range }) => meets(range, items[index].range));
    return inner.every((each) => faithfulness(each, index, partner) >= 0.9);
  });
  return (own.length > 0 ? sameItems : 1) * Math.min(1, wanted.length / got.length);
}

/** By name: what a page's record has in its lists and many-valued fields beyond what was found. */
export function strangersIn(found: readonly Relocation[], record: Extracted): Labelled['rejected'] {
  return Object.fromEntries(
    found.flatMap(({ field, holdings: [{ tokens, values }] }) => {
      const got =
        record.lists.get(field.name) ??
        (field.type !== 'list' && field.many ? record.values.get(field.name) : undefined) ??
        [];
      const strangers = got
        .filter(({ range }) => !values.some((value) => meets(value.range, range)))
        .slice(0, LABELLED_VALUES);
      return strangers.length > 0 ? [[field.name, strangers.map(({ range }) => tokens.extentOf(range))]] : [];
    }),
  );
}
