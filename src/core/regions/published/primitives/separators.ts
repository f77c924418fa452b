// Ranks record separators among a node's children, as Embley and OMINI do, and makes the paths by which a rule finds that node again.
import { maxBy, getOrCompute, shareOf, tally } from '../../../iterables.ts';
import { NO_NODE, type NodeId, type Span, TEXT } from '../../../page/page.ts';
import { runsOf, varianceOf } from './clustering.ts';
import type { Dom } from './dom.ts';

/** These are some of the candidate tags, best first. */
export type Ranking = string[];

export function rankBy(tags: readonly string[], costOf: (tag: string) => number | undefined): Ranking {
  return tags
    .flatMap((tag) => {
      const cost = costOf(tag);
      return cost === undefined ? [] : [{ tag, cost }];
    })
    .toSorted((a, b) => a.cost - b.cost)
    .map(({ tag }) => tag);
}

/** The amounts of text between a separator's occurrences differ little. */
export function rankByStandardDeviation(
  dom: Dom,
  children: readonly NodeId[],
  tags: readonly string[],
): Ranking {
  return rankBy(tags, (tag) => {
    const own = children.filter((id) => dom.tag(id) === tag);
    const sizes = own.slice(1).map((end, index) => dom.characters({ start: own[index], end }));
    return sizes.length > 1 && sizes.some(Boolean) ? varianceOf(sizes) : undefined;
  });
}

/** A separator is followed by one and the same tag, with no text between, about as often as it occurs. */
export function rankByRepeatingPattern(
  dom: Dom,
  children: readonly NodeId[],
  tags: readonly string[],
): Ranking {
  return rankBy(tags, (tag) => {
    const own = children.filter((id) => dom.tag(id) === tag);
    const followers = tally(own.map((id) => dom.nodes[id + 1]?.tag ?? TEXT).filter((next) => next !== TEXT));
    const pairs = Math.max(0, ...followers.values());
    return pairs > 1 ? own.length - pairs : undefined;
  });
}

/** Combines by certainty theory: each ranking is independent evidence, worth a factor for the rank that it gives. */
export function combineRankings(
  tags: readonly string[],
  evidence: readonly (readonly [Ranking, readonly number[]])[],
): string | undefined {
  return maxBy(
    tags,
    (tag) =>
      1 -
      evidence.reduce((doubt, [ranking, factors]) => doubt * (1 - (factors[ranking.indexOf(tag)] ?? 0)), 1),
  );
}

/** Each separator begins a record. What comes before the first is one too, if the separators are only rules or breaks. */
export function splitAt(dom: Dom, parent: NodeId, isSeparator: (id: NodeId) => boolean): Span[] {
  const children = dom.children(parent);
  const areEmpty = shareOf(children.filter(isSeparator), (id) => dom.hasContent(dom.span(id))) === 0;
  return runsOf(children, (_, id) => !isSeparator(id))
    .filter((run) => areEmpty || isSeparator(run[0]))
    .map((run) => dom.spanOfRun(run))
    .filter((record) => dom.hasContent(record));
}

/** Returns a path such as `['html[1]', 'body[1]', 'div[3]']`. */
export function pathTo(dom: Dom, target: NodeId): string[] {
  const steps: string[] = [];
  for (let id = target; dom.nodes[id].parent !== NO_NODE; id = dom.nodes[id].parent) {
    const like = dom.children(dom.nodes[id].parent).filter((sibling) => dom.tag(sibling) === dom.tag(id));
    steps.unshift(`${dom.tag(id)}[${like.indexOf(id) + 1}]`);
  }
  return steps;
}

export function tagsOfPath(path: readonly string[]): string {
  return path.map((step) => `/${step.replace(/\[\d*\]$/, '')}`).join('');
}

/**
 * Returns the elements with a path's tags, those that also have most of its positions first. Pages add and drop
 * banners.
 */
export function elementsAt(dom: Dom, path: readonly string[]): NodeId[] {
  const wanted = dom.tagPath(0) + tagsOfPath(path);
  const agreements = new Map<NodeId, number>();
  const agreement = (id: NodeId): number =>
    getOrCompute(agreements, id, () => shareOf(pathTo(dom, id), (step, index) => step === path[index]));
  return dom.elements
    .filter((id) => dom.tagPath(id) === wanted)
    .toSorted((a, b) => agreement(b) - agreement(a));
}

/** Returns the records of the element at a path that has most text in them. */
export function recordsAt(dom: Dom, path: readonly string[], recordsIn: (parent: NodeId) => Span[]): Span[] {
  const options = elementsAt(dom, path).slice(0, MAX_TRIED).map(recordsIn);
  return (
    maxBy(options, (records) =>
      records.length > 0
        ? Math.min(records.length, 2) *
          dom.characters({ start: records[0].start, end: records[records.length - 1].end })
        : 0,
    ) ?? []
  );
}

/** Further matches share little more than their depth with the learned one. */
const MAX_TRIED = 4;
