// Finds the places where a field might now be. A slot is one place in a template, and so has a value in each record.
import { hashText, mix } from '../../hash.ts';
import { append, groupBy, getOrCompute } from '../../iterables.ts';
import { CARRIERS } from '../../page/attribute-values.ts';
import { NO_NODE, type NodeId, TEXT } from '../../page/page.ts';
import { firstClassOf } from '../../page/tree.ts';
import { groupBySubtree } from '../../regions/auto/records.ts';
import type { Scope } from '../learning/context.ts';
import { trimToWords } from '../learning/occurrences.ts';
import type { Range, Tokens } from '../model/tokens.ts';
import type { ValueType } from '../model/values.ts';

/** A slot holds its ranges in each scope. */
export type TemplateSlot = Range[][];

interface NodePaths {
  id: NodeId;
  /** These hash the path down from the scope: by tags alone, and with each element's first class. */
  byTags: number;
  byClasses: number;
  /** This hashes the same path by tags, but counts siblings. */
  byPosition: number;
  /** This hashes only the node's own tag and class, for records that wrap it differently. */
  byItself: number;
}

const UNSHOWN = new Set(['head', 'select', 'noscript']);

function hashPaths({ tokens, range }: Scope): NodePaths[] {
  const { nodes } = tokens.page;
  const known = new Map<NodeId, NodePaths>();
  const counts = new Map<number, number>();
  for (let index = range.start; index < range.end; index++) {
    const id = tokens.nodes[index];
    const node = nodes[id];
    if (tokens.first[id] !== index && (index > range.start || node.tag !== TEXT)) continue;
    if (UNSHOWN.has(node.tag)) {
      index = tokens.after[id] - 1;
      continue;
    }
    const parent = known.get(node.parent);
    const [tag, byItself] = [hashText(node.tag), hashText(`${node.tag}.${firstClassOf(node)}`)];
    const siblings = mix(parent?.byPosition ?? 0, tag);
    counts.set(siblings, (counts.get(siblings) ?? 0) + 1);
    known.set(id, {
      id,
      byTags: mix(parent?.byTags ?? 1, tag),
      byClasses: mix(parent?.byClasses ?? 2, byItself),
      byPosition: mix(siblings, counts.get(siblings) ?? 0),
      byItself: node.tag === TEXT ? mix(parent?.byItself ?? 3, tag) : byItself,
    });
  }
  return [...known.values()];
}

const pathCache = new WeakMap<Scope, NodePaths[]>();

/** Returns each node that could be a value of a type, with its range. */
function findValueNodes(scope: Scope, type: ValueType | 'list'): (NodePaths & { range: Range })[] {
  const { tokens } = scope;
  return getOrCompute(pathCache, scope, () => hashPaths(scope)).flatMap((place) => {
    const node = tokens.page.nodes[place.id];
    if (type !== 'text' && type !== 'list')
      return CARRIERS[type].holds(node) ? [{ ...place, range: tokens.inside(place.id) }] : [];
    const range = trimToWords(tokens, {
      start: Math.max(scope.range.start, tokens.first[place.id]),
      end: Math.min(scope.range.end, tokens.after[place.id]),
    });
    if (!tokens.isText(range.start) || (type === 'list' && node.tag === TEXT)) return [];
    return [{ ...place, range: type === 'list' ? tokens.inside(place.id) : range }];
  });
}

/** Returns slots with at most one range in each scope. */
export function findSingleSlots(scopes: readonly Scope[], type: ValueType): TemplateSlot[] {
  const slots = new Map<number, TemplateSlot>();
  for (const [index, scope] of scopes.entries()) {
    const counts = new Map<number, number>();
    for (const { range, byPosition, byClasses, byItself } of findValueNodes(scope, type)) {
      for (const key of scopes.length === 1 ? [byPosition] : [byPosition, byClasses, byItself]) {
        counts.set(key, (counts.get(key) ?? 0) + 1);
        getOrCompute(slots, mix(key, counts.get(key) ?? 0), () => scopes.map(() => []))[index].push(range);
      }
    }
  }
  // An item may be its own value, or lie inside its own link.
  return dedupeSlots([
    ...slots.values(),
    scopes.map(({ tokens, range }) => [type === 'text' ? trimToWords(tokens, range) : range]),
  ]);
}

/** Returns slots with all the like elements of each scope. On a page, it also returns those of each part of it. */
export function findRepeatedSlots(scopes: readonly Scope[], type: ValueType | 'list'): TemplateSlot[] {
  const slots = new Map<number, TemplateSlot>();
  const parts: TemplateSlot[] = [];
  for (const [index, scope] of scopes.entries()) {
    const holders = findValueNodes(scope, type);
    for (const way of ['byTags', 'byClasses', 'byItself'] as const) {
      for (const [key, all] of groupBy(holders, (holder) => holder[way])) {
        const members = keepOutermost(scope.tokens, all);
        getOrCompute(slots, key, () => scopes.map(() => []))[index] = members.map(({ range }) => range);
        if (scopes.length === 1)
          parts.push(...splitByContainer(scope.tokens, members).map((ranges) => [ranges]));
      }
    }
  }
  return dedupeSlots([...slots.values(), ...parts]);
}

function keepOutermost<Member extends { id: NodeId }>(
  { page }: Tokens,
  members: readonly Member[],
): Member[] {
  let end = NO_NODE;
  return members.filter(({ id }) => id >= end && (end = page.nodes[id].end));
}

function splitByContainer({ page }: Tokens, members: readonly { id: NodeId; range: Range }[]): Range[][] {
  const ranges = new Map<NodeId, Range[]>();
  for (const { id, range } of members) append(ranges, id, range);
  return members.length < 2
    ? []
    : [
        ...groupBySubtree(
          page,
          members.map(({ id }) => id),
        ),
      ].map((ids) => ids.flatMap((id) => ranges.get(id) ?? []));
}

export function dedupeSlots(slots: readonly TemplateSlot[]): TemplateSlot[] {
  const keyOf = (slot: TemplateSlot): number =>
    slot.reduce(
      (hash, ranges) => ranges.reduce((inner, { start, end }) => mix(mix(inner, start), end), mix(hash, -1)),
      0,
    );
  return [
    ...new Map(
      slots.filter((slot) => slot.some(({ length }) => length > 0)).map((slot) => [keyOf(slot), slot]),
    ).values(),
  ];
}
