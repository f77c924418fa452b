// Steps between a page's elements in constant time, and searches along those steps, visiting each element once.
import { getOrCompute } from '../../iterables.ts';
import { NO_NODE, type NodeId, type Page, TEXT } from '../page.ts';

export type ElementTest = (id: NodeId) => boolean;

/** Returns a neighbouring element, or `NO_NODE`. */
export type ElementStep = (id: NodeId) => NodeId;

export type Relatives = Record<'parent' | 'previous' | 'next' | 'firstChild', ElementStep>;

const known = new WeakMap<Page, Relatives>();

export function getRelatives(page: Page): Relatives {
  return getOrCompute(known, page, () => {
    const { nodes } = page;
    const [previous, next, first, last] = Array.from({ length: 4 }, () =>
      new Int32Array(nodes.length).fill(NO_NODE),
    );
    for (let id = 1; id < nodes.length; id++) {
      const { tag, parent } = nodes[id];
      if (tag === TEXT) continue;
      previous[id] = last[parent];
      if (last[parent] === NO_NODE) first[parent] = id;
      else next[last[parent]] = id;
      last[parent] = id;
    }
    return {
      parent: (id) => nodes[id].parent,
      previous: (id) => previous[id],
      next: (id) => next[id],
      firstChild: (id) => first[id],
    };
  });
}

/** Tests the element that is one move away. */
export function testAfter(move: ElementStep, test: ElementTest): ElementTest {
  return (id) => move(id) !== NO_NODE && test(move(id));
}

/** Tests whether an element passes, or any that repeated moves lead to. */
export function searchAlong(move: ElementStep, test: ElementTest): ElementTest {
  const answers = new Map<NodeId, boolean>();
  return (from) => {
    const visited: NodeId[] = [];
    let answer: boolean | undefined;
    for (let id = from; id !== NO_NODE && answer === undefined; id = move(id)) {
      visited.push(id);
      answer = answers.get(id) ?? (test(id) || undefined);
    }
    for (const id of visited) answers.set(id, answer ?? false);
    return answer ?? false;
  };
}

/** Counts the elements that pass a test, from a given one on. Each element is tested once. */
export function countAlong(move: ElementStep, test: ElementTest): (id: NodeId) => number {
  const counts = new Map<NodeId, number>([[NO_NODE, 0]]);
  return (from) => {
    const visited: NodeId[] = [];
    let id = from;
    for (; !counts.has(id); id = move(id)) visited.push(id);
    let count = counts.get(id) ?? 0;
    for (const each of visited.toReversed()) counts.set(each, (count += Number(test(each))));
    return count;
  };
}
