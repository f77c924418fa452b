// STALKER learns rules for every node of a catalog, from the top down.
import { InputError } from '../../errors.ts';
import { sampleEvenly } from '../../iterables.ts';
import { normalizeText } from '../../page/text.ts';
import type { CatalogNode, ListNode, ValueNode } from '../model/catalog.ts';
import { voteOnItems } from '../rules/extract.ts';
import { getOwn, type Example, type Label, type Labelled } from '../model/labels.ts';
import { type Range, tokensOf } from '../model/tokens.ts';
import { readText, type ValueType } from '../model/values.ts';
import type { Field, ListField, ValueField } from '../model/wrapper.ts';
import { markConflictingValues } from './conflicts.ts';
import { splitFieldName, type LearningContext, type Scope } from './context.ts';
import { type LearnedList, learnList, type ListExample } from './list-rules.ts';
import { createNotFoundError, quote } from './label-errors.ts';
import { findLabel, type LabelMatch, trimToWords } from './occurrences.ts';
import { type ItemValues, placeItems } from './placing.ts';
import { learnValue } from './value-rules.ts';

/** This is a page or an item, with its labels. */
export interface ExampleScope extends Scope {
  labelled: Labelled;
  where: string;
}

/** So many unlabelled records show what the rest are like. */
const MAX_SAMPLES = 24;

export function learnFields(catalog: readonly CatalogNode[], examples: readonly Example[]): Field[] {
  const data = new Set(
    examples
      .flatMap(({ labelled }) => collectLabels(labelled))
      .map(({ text = '' }) => normalizeText(text))
      .filter(Boolean),
  );
  return learnNodes(catalog, examples.map(toExampleScope), { path: '', hints: [], data, samples: [] });
}

export function toExampleScope({ page, labelled, name }: Example): ExampleScope {
  const tokens = tokensOf(page);
  return { tokens, range: tokens.all, labelled, where: `on ${name}` };
}

function collectLabels({ values, lists }: Labelled): Label[] {
  return [
    ...Object.values(values).flatMap((labels) => labels ?? []),
    ...Object.values(lists).flatMap((items) => (items ?? []).flatMap(collectLabels)),
  ];
}

function learnNodes(
  nodes: readonly CatalogNode[],
  scopes: readonly ExampleScope[],
  outer: LearningContext,
): Field[] {
  const learnNode = (node: CatalogNode, samples: LearningContext['samples']): Field => {
    const context = {
      ...outer,
      samples,
      path: outer.path ? `${outer.path}.${node.name}` : node.name,
      hints: splitFieldName(node.name),
    };
    if (node.type === 'list') return learnRecords(node, scopes, context);
    const labelledScopes = scopes.flatMap((each) => {
      const labels = getOwn(each.labelled.values, node.name);
      return labels ? [{ ...each, labels }] : [];
    });
    return node.many ? learnMany(node, labelledScopes, context) : learnOne(node, labelledScopes, context);
  };
  const fields = nodes.map((node) => learnNode(node, outer.samples));
  return fields.map((field, index) => {
    const conflicting =
      field.type === 'list' ? undefined : markConflictingValues(field, fields, scopes, outer.samples);
    return conflicting ? learnNode(nodes[index], conflicting) : field;
  });
}

type LabelledScope = ExampleScope & { labels: Label[] };

function learnOne(
  node: ValueNode,
  labelledScopes: readonly LabelledScope[],
  context: LearningContext,
): ValueField {
  const type = detectValueType(node, labelledScopes);
  const examples = labelledScopes.map((each) => ({
    ...each,
    target: each.labels[0] && requireLabel(each, each.labels[0], type, context.path),
  }));
  return { ...node, type, items: [], ...learnValue(examples, type, context) };
}

function learnMany(
  node: ValueNode,
  labelledScopes: readonly LabelledScope[],
  context: LearningContext,
): ValueField {
  const type = detectValueType(node, labelledScopes);
  const examples = labelledScopes.map((each) =>
    toListExample(
      each,
      node.name,
      each.labels.map((label) => [requireLabel(each, label, type, context.path).ranges]),
      context.path,
    ),
  );
  const list = learnList(examples, true, context);
  const items = labelledScopes.flatMap((each, index) =>
    list.labelled[index].map((range, item) => {
      const target = requireLabel(
        { ...each, range: { start: range.start - 1, end: range.end + 1 } },
        each.labels[item],
        type,
        context.path,
      );
      return { ...each, range, target };
    }),
  );
  return {
    ...node,
    type,
    items: list.rules,
    ...learnValue(items, type, { ...context, samples: sampleUnlabelledItems(list, labelledScopes, context) }),
  };
}

function learnRecords(node: ListNode, scopes: readonly ExampleScope[], context: LearningContext): ListField {
  const { list, items, labelledScopes } = findLabelledItems(node, scopes, context);
  return {
    ...node,
    items: list.rules,
    fields: learnNodes(node.fields, items, {
      ...context,
      samples: sampleUnlabelledItems(list, labelledScopes, context),
    }),
  };
}

/** Learns a list's own rules, and with them the range of each labelled item. */
function findLabelledItems(
  node: ListNode,
  scopes: readonly ExampleScope[],
  context: LearningContext,
): { list: LearnedList; items: ExampleScope[]; labelledScopes: ExampleScope[] } {
  const labelledScopes = scopes.flatMap((each) => {
    const given = getOwn(each.labelled.lists, node.name) ?? (getOwn(each.labelled.rejected, node.name) && []);
    const placeable = (given ?? [])
      .map((labelled) => ({ labelled, values: locateItemValues(each, labelled, node.fields, context.path) }))
      .filter(({ values }) => values.length > 0);
    return given && (given.length === 0 || placeable.length > 0) ? [{ ...each, placeable }] : [];
  });
  const list = learnList(
    labelledScopes.map((each) =>
      toListExample(
        each,
        node.name,
        each.placeable.map(({ values }) => values),
        context.path,
      ),
    ),
    false,
    context,
  );
  const items = labelledScopes.flatMap(({ tokens, placeable, where }, index) =>
    list.labelled[index].map((range, item) => ({
      tokens,
      range,
      labelled: placeable[item].labelled,
      where: `in item ${item + 1} ${where}`,
    })),
  );
  return { list, items, labelledScopes };
}

/** An item that was pointed at is placed by that, and any other by its values. */
function locateItemValues(
  scope: ExampleScope,
  item: Labelled,
  fields: readonly CatalogNode[],
  path: string,
): ItemValues {
  const values = fields.flatMap((field): ItemValues => {
    const name = `${path}.${field.name}`;
    if (field.type === 'list')
      return (getOwn(item.lists, field.name) ?? []).flatMap((inner) =>
        locateItemValues(scope, inner, field.fields, name),
      );
    const labels = getOwn(item.values, field.name) ?? [];
    return labels.map(
      (label) => requireLabel(scope, label, detectValueType(field, [{ ...scope, labels }]), name).ranges,
    );
  });
  return item.at ? [[trimToWords(scope.tokens, scope.tokens.rangeOf(item.at))], ...values] : values;
}

function toListExample(
  { tokens, range, labelled, where }: ExampleScope,
  name: string,
  items: readonly ItemValues[],
  path: string,
): ListExample {
  const placements = placeItems(tokens, items);
  if (typeof placements === 'number') {
    const text = quote(readText(tokens, items[placements][0][0]));
    throw new InputError(
      `List "${path}": item ${placements + 1} ${where}, with ${text}, does not follow item ${placements}. Give the items in the page's order.`,
    );
  }
  const rangesOf = (extents: Labelled['rejected']): Range[] =>
    (getOwn(extents, name) ?? []).map((extent) => tokens.rangeOf(extent));
  const rejected = rangesOf(labelled.rejected).map((each) => trimToWords(tokens, each));
  return { tokens, range, where, placements, rejected, suggested: rangesOf(labelled.suggested) };
}

/** Returns the items that nobody labelled, from the examples and from the unlabelled scopes around them. */
function sampleUnlabelledItems(
  { rules, labelled }: LearnedList,
  labelledScopes: readonly Scope[],
  { samples }: LearningContext,
): Scope[] {
  const all = [...labelledScopes, ...samples].flatMap(({ tokens, range }, index) =>
    sampleEvenly(voteOnItems(tokens, range, rules), 4 * MAX_SAMPLES)
      .filter(
        (item) =>
          !labelled[index]?.some(({ start }) => start === item.start) &&
          tokens.isText(trimToWords(tokens, item).start),
      )
      .map((item) => ({ tokens, range: item })),
  );
  return [...sampleEvenly(all, MAX_SAMPLES)];
}

/** An address that no link has may be an image's, and a number that no text has may be a rating. */
export function detectValueType({ type }: ValueNode, labelledScopes: readonly LabelledScope[]): ValueType {
  const first = labelledScopes.find(({ labels }) => labels.length > 0);
  const other = type === 'link' ? 'image' : type === 'text' ? 'rating' : undefined;
  if (!other || !first) return type;
  const isFoundAs = (kind: ValueType): boolean =>
    findLabel(first.tokens, first.tokens.all, first.labels[0], kind) !== undefined;
  return !isFoundAs(type) && isFoundAs(other) ? other : type;
}

export function requireLabel(
  { tokens, range, where }: ExampleScope,
  label: Label,
  type: ValueType,
  path: string,
): LabelMatch {
  // An item that is itself a link lies between that link's tags.
  const target = findLabel(
    tokens,
    type === 'text' ? range : { start: range.start - 1, end: range.end + 1 },
    label,
    type,
  );
  if (!target) throw createNotFoundError(tokens, range, path, type, label.text ?? '', where);
  return target;
}
