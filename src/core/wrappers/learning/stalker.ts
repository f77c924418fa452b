// STALKER: learns rules for every node of a catalog, from the top down.
import { InputError } from '../../errors.ts';
import { sampleEvenly } from '../../iterables.ts';
import { normalizeText } from '../../page/text.ts';
import type { CatalogNode, ListNode, ValueNode } from '../catalog.ts';
import { electItems } from '../extract.ts';
import { entry, type Example, type Label, type Labelled } from '../labels.ts';
import { type Range, tokensOf } from '../tokens.ts';
import { textIn, type ValueType } from '../values.ts';
import type { Field, ListField, ValueField } from '../wrapper.ts';
import { disputesOf } from './disputes.ts';
import { hintsOf, type Lesson, type Scope } from './lesson.ts';
import { type LearnedList, learnList, type ListExample } from './list-rules.ts';
import { notFound, quote } from './mistakes.ts';
import { findTarget, type Target, trimmed } from './occurrences.ts';
import { type ItemValues, placeItems } from './placing.ts';
import { learnValue } from './value-rules.ts';

/** A page or an item, with its labels. */
export interface Taught extends Scope {
  labelled: Labelled;
  where: string;
}

/** So many unlabelled records show what the rest are like. */
const MAX_SAMPLES = 24;

export function learnFields(catalog: readonly CatalogNode[], examples: readonly Example[]): Field[] {
  const data = new Set(
    examples
      .flatMap(({ labelled }) => labelsUnder(labelled))
      .map(({ text = '' }) => normalizeText(text))
      .filter(Boolean),
  );
  return learnNodes(catalog, examples.map(taughtOf), { path: '', hints: [], data, samples: [] });
}

export function taughtOf({ page, labelled, name }: Example): Taught {
  const tokens = tokensOf(page);
  return { tokens, range: tokens.all, labelled, where: `on ${name}` };
}

function labelsUnder({ values, lists }: Labelled): Label[] {
  return [
    ...Object.values(values).flatMap((labels) => labels ?? []),
    ...Object.values(lists).flatMap((items) => (items ?? []).flatMap(labelsUnder)),
  ];
}

function learnNodes(nodes: readonly CatalogNode[], taught: readonly Taught[], outer: Lesson): Field[] {
  const learnNode = (node: CatalogNode, samples: Lesson['samples']): Field => {
    const lesson = {
      ...outer,
      samples,
      path: outer.path ? `${outer.path}.${node.name}` : node.name,
      hints: hintsOf(node.name),
    };
    if (node.type === 'list') return learnRecords(node, taught, lesson);
    const said = taught.flatMap((each) => {
      const labels = entry(each.labelled.values, node.name);
      return labels ? [{ ...each, labels }] : [];
    });
    return node.many ? learnMany(node, said, lesson) : learnOne(node, said, lesson);
  };
  const fields = nodes.map((node) => learnNode(node, outer.samples));
  return fields.map((field, index) => {
    const disputed = field.type === 'list' ? undefined : disputesOf(field, fields, taught, outer.samples);
    return disputed ? learnNode(nodes[index], disputed) : field;
  });
}

type Said = Taught & { labels: Label[] };

function learnOne(node: ValueNode, said: readonly Said[], lesson: Lesson): ValueField {
  const type = typeOf(node, said);
  const examples = said.map((each) => ({
    ...each,
    target: each.labels[0] && targetOf(each, each.labels[0], type, lesson.path),
  }));
  return { ...node, type, items: [], ...learnValue(examples, type, lesson) };
}

function learnMany(node: ValueNode, said: readonly Said[], lesson: Lesson): ValueField {
  const type = typeOf(node, said);
  const examples = said.map((each) =>
    listExampleOf(
      each,
      node.name,
      each.labels.map((label) => [targetOf(each, label, type, lesson.path).ranges]),
      lesson.path,
    ),
  );
  const list = learnList(examples, true, lesson);
  const items = said.flatMap((each, index) =>
    list.labelled[index].map((range, item) => {
      const target = targetOf(
        { ...each, range: { start: range.start - 1, end: range.end + 1 } },
        each.labels[item],
        type,
        lesson.path,
      );
      return { ...each, range, target };
    }),
  );
  return {
    ...node,
    type,
    items: list.rules,
    ...learnValue(items, type, { ...lesson, samples: samplesOf(list, said, lesson) }),
  };
}

function learnRecords(node: ListNode, taught: readonly Taught[], lesson: Lesson): ListField {
  const { list, items, said } = findLabelledItems(node, taught, lesson);
  return {
    ...node,
    items: list.rules,
    fields: learnNodes(node.fields, items, { ...lesson, samples: samplesOf(list, said, lesson) }),
  };
}

/** Learns a list's own rules, and with them the range of each labelled item. */
function findLabelledItems(
  node: ListNode,
  taught: readonly Taught[],
  lesson: Lesson,
): { list: LearnedList; items: Taught[]; said: Taught[] } {
  const said = taught.flatMap((each) => {
    const given = entry(each.labelled.lists, node.name) ?? (entry(each.labelled.rejected, node.name) && []);
    const placeable = (given ?? [])
      .map((labelled) => ({ labelled, values: valuesOfItem(each, labelled, node.fields, lesson.path) }))
      .filter(({ values }) => values.length > 0);
    return given && (given.length === 0 || placeable.length > 0) ? [{ ...each, placeable }] : [];
  });
  const list = learnList(
    said.map((each) =>
      listExampleOf(
        each,
        node.name,
        each.placeable.map(({ values }) => values),
        lesson.path,
      ),
    ),
    false,
    lesson,
  );
  const items = said.flatMap(({ tokens, placeable, where }, index) =>
    list.labelled[index].map((range, item) => ({
      tokens,
      range,
      labelled: placeable[item].labelled,
      where: `in item ${item + 1} ${where}`,
    })),
  );
  return { list, items, said };
}

/** An item that was pointed at is placed by that, and any other by its values. */
function valuesOfItem(
  scope: Taught,
  item: Labelled,
  fields: readonly CatalogNode[],
  path: string,
): ItemValues {
  const values = fields.flatMap((field): ItemValues => {
    const name = `${path}.${field.name}`;
    if (field.type === 'list')
      return (entry(item.lists, field.name) ?? []).flatMap((inner) =>
        valuesOfItem(scope, inner, field.fields, name),
      );
    const labels = entry(item.values, field.name) ?? [];
    return labels.map((label) => targetOf(scope, label, typeOf(field, [{ ...scope, labels }]), name).ranges);
  });
  return item.at ? [[trimmed(scope.tokens, scope.tokens.rangeOf(item.at))], ...values] : values;
}

function listExampleOf(
  { tokens, range, labelled, where }: Taught,
  name: string,
  items: readonly ItemValues[],
  path: string,
): ListExample {
  const placements = placeItems(tokens, items);
  if (typeof placements === 'number') {
    const text = quote(textIn(tokens, items[placements][0][0]));
    throw new InputError(
      `List "${path}": item ${placements + 1} ${where}, with ${text}, does not follow item ${placements}. Give the items in the page's order.`,
    );
  }
  const rangesOf = (extents: Labelled['rejected']): Range[] =>
    (entry(extents, name) ?? []).map((extent) => tokens.rangeOf(extent));
  const rejected = rangesOf(labelled.rejected).map((each) => trimmed(tokens, each));
  return { tokens, range, where, placements, rejected, suggested: rangesOf(labelled.suggested) };
}

/** The items that nobody labelled, from the examples and from the unlabelled scopes around them. */
function samplesOf({ rules, labelled }: LearnedList, said: readonly Scope[], { samples }: Lesson): Scope[] {
  const all = [...said, ...samples].flatMap(({ tokens, range }, index) =>
    sampleEvenly(electItems(tokens, range, rules), 4 * MAX_SAMPLES)
      .filter(
        (item) =>
          !labelled[index]?.some(({ start }) => start === item.start) &&
          tokens.isText(trimmed(tokens, item).start),
      )
      .map((item) => ({ tokens, range: item })),
  );
  return [...sampleEvenly(all, MAX_SAMPLES)];
}

/** An address that no link has may be an image's, and a number that no text has may be a rating. */
export function typeOf({ type }: ValueNode, said: readonly Said[]): ValueType {
  const first = said.find(({ labels }) => labels.length > 0);
  const other = type === 'link' ? 'image' : type === 'text' ? 'rating' : undefined;
  if (!other || !first) return type;
  const isFoundAs = (kind: ValueType): boolean =>
    findTarget(first.tokens, first.tokens.all, first.labels[0], kind) !== undefined;
  return !isFoundAs(type) && isFoundAs(other) ? other : type;
}

export function targetOf(
  { tokens, range, where }: Taught,
  label: Label,
  type: ValueType,
  path: string,
): Target {
  // An item that is itself a link lies between that link's tags.
  const target = findTarget(
    tokens,
    type === 'text' ? range : { start: range.start - 1, end: range.end + 1 },
    label,
    type,
  );
  if (!target) throw notFound(tokens, range, path, type, label.text ?? '', where);
  return target;
}
