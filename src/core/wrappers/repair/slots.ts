// The places where a field might now be. A slot is one place in a template, and so has a value in each record.
import { hashText, mix } from '../../hash.ts';
import { append, groupBy, getOrCompute } from '../../iterables.ts';
import { CARRIERS } from '../../page/attribute-values.ts';
import { NO_NODE, type NodeId, TEXT } from '../../page/page.ts';
import { firstClassOf } from '../../page/tree.ts';
import { groupBySubtree } from '../../regions/auto/records.ts';
import type { Scope } from '../learning/lesson.ts';
import { trimmed } from '../learning/occurrences.ts';
import type { Range, Tokens } from '../tokens.ts';
import type { ValueType } from '../values.ts';

/** For each scope, the ranges in it. */
export type Slot = Range[][];

interface Place {
  id: NodeId;
  /** Hashes of the way down from the scope: by tags alone, and with each element's first class. */
  byTags: number;
  byClasses: number;
  /** The same by tags, but counting siblings. */
  byPosition: number;
  /** Only the node's own tag and class, for records that wrap it differently. */
  byItself: number;
}

const UNSHOWN = new Set(['head', 'select', 'noscript']);

function placesIn({ tokens, range }: Scope): Place[] {
  const { nodes } = tokens.page;
  const known = new Map<NodeId, Place>();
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

const surveyed = new WeakMap<Scope, Place[]>();

/** Each node that could be a value of a type, with its range. */
function holdersIn(scope: Scope, type: ValueType | 'list'): (Place & { range: Range })[] {
  const { tokens } = scope;
  return getOrCompute(surveyed, scope, () => placesIn(scope)).flatMap((place) => {
    const node = tokens.page.nodes[place.id];
    if (type !== 'text' && type !== 'list')
      return CARRIERS[type].holds(node) ? [{ ...place, range: tokens.inside(place.id) }] : [];
    const range = trimmed(tokens, {
      start: Math.max(scope.range.start, tokens.first[place.id]),
      end: Math.min(scope.range.end, tokens.after[place.id]),
    });
    if (!tokens.isText(range.start) || (type === 'list' && node.tag === TEXT)) return [];
    return [{ ...place, range: type === 'list' ? tokens.inside(place.id) : range }];
  });
}

/** Slots with at most one range in each scope. */
export function singleSlots(scopes: readonly Scope[], type: ValueType): Slot[] {
  const slots = new Map<number, Slot>();
  for (const [index, scope] of scopes.entries()) {
    const counts = new Map<number, number>();
    for (const { range, byPosition, byClasses, byItself } of holdersIn(scope, type)) {
      for (const key of scopes.length === 1 ? [byPosition] : [byPosition, byClasses, byItself]) {
        counts.set(key, (counts.get(key) ?? 0) + 1);
        getOrCompute(slots, mix(key, counts.get(key) ?? 0), () => scopes.map(() => []))[index].push(range);
      }
    }
  }
  // An item may be its own value, or lie inside its own link.
  return distinct([
    ...slots.values(),
    scopes.map(({ tokens, range }) => [type === 'text' ? trimmed(tokens, range) : range]),
  ]);
}

/** Slots with all the like elements of each scope. On a page, also with those of each part of it. */
export function repeatedSlots(scopes: readonly Scope[], type: ValueType | 'list'): Slot[] {
  const slots = new Map<number, Slot>();
  const parts: Slot[] = [];
  for (const [index, scope] of scopes.entries()) {
    const holders = holdersIn(scope, type);
    for (const way of ['byTags', 'byClasses', 'byItself'] as const) {
      for (const [key, all] of groupBy(holders, (holder) => holder[way])) {
        const members = outermost(scope.tokens, all);
        getOrCompute(slots, key, () => scopes.map(() => []))[index] = members.map(({ range }) => range);
        if (scopes.length === 1) parts.push(...partsOf(scope.tokens, members).map((ranges) => [ranges]));
      }
    }
  }
  return distinct([...slots.values(), ...parts]);
}

function outermost<Member extends { id: NodeId }>({ page }: Tokens, members: readonly Member[]): Member[] {
  let end = NO_NODE;
  return members.filter(({ id }) => id >= end && (end = page.nodes[id].end));
}

function partsOf({ page }: Tokens, members: readonly { id: NodeId; range: Range }[]): Range[][] {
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

export function distinct(slots: readonly Slot[]): Slot[] {
  const keyOf = (slot: Slot): number =>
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
