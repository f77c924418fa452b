// Implements Bing, Lam and Gu's Record Segmentation Tree (2011; the survey's 3.14).
// Choices: a subtree's tokens are its tags with tandem repeats collapsed, so that a record with five authors is like one
// with two. The slimmed tree is searched a level at a time, keeping its best few nodes. A segment may not hold two
// subtrees that are much alike, or a heading and the first record would start a region of pairs.
import { maxBy, meanOf, getOrCompute, shareOf } from '../../../iterables.ts';
import type { NodeId, Span } from '../../../page/page.ts';
import type { RegionExtractor } from '../method.ts';
import { VISIT } from '../primitives/budget.ts';
import { Alphabet, hasTwins, stringDistance, tagString } from '../primitives/distance.ts';
import type { Dom } from '../primitives/dom.ts';

/** The most subtrees in a record, and the least similarity between records. */
const MAX_SUBTREES = 6;
const THRESHOLD = 0.6;

/** A segment that begins with another tag than the last is a little less like it, so an optional subtree trails its record. */
const OTHER_START = 0.85;
/** Nodes kept on each level, and earlier segments that a new one is compared with. */
const BEAM = 4;
const MEMORY = 4;

/** A nested record has at least so many tokens; with fewer it is a value. */
const MIN_NESTED_TOKENS = 4;

/** This is a node of the tree: a segmentation, as its last segment and the node that it extends. */
interface Segmentation {
  from: number;
  to: number;
  count: number;
  /** The similarity is summed over the segments after the first. */
  similarity: number;
  tokens: string;
  parent: Segmentation | undefined;
}

export const rst: RegionExtractor = (dom) => {
  const search = new SegmentationSearch(dom);
  const regions: Span[][] = [];
  // Step 1, for each node from the top down. Within records only nested regions are looked for.
  const waiting = [dom.body];
  for (const id of waiting) {
    const subtrees = search.subtreesOf(id);
    const found = search.regionsAmong(subtrees);
    regions.push(...found.map((records) => search.opened(records).map((record) => dom.spanOfRun(record))));
    const taken = new Set(found.filter(({ length }) => length > 3).flat(2));
    for (const child of subtrees) if (!taken.has(child)) waiting.push(child);
  }
  return { regions: dom.ranked(regions) };
};

class SegmentationSearch {
  private readonly alphabet = new Alphabet();
  private readonly tokens = new Map<NodeId, string>();

  constructor(private readonly dom: Dom) {}

  subtreesOf(id: NodeId): NodeId[] {
    return this.dom
      .children(id)
      .filter((child) => this.dom.hasContent(this.dom.span(child)) || this.dom.tag(child) === 'hr');
  }

  /** Step 4 searches from the first subtree, else from the second, and again after each region. */
  regionsAmong(subtrees: readonly NodeId[]): NodeId[][][] {
    const regions: NodeId[][][] = [];
    for (let start = 0; start < subtrees.length - 1;) {
      const best = this.bestFrom(subtrees, start);
      if (best)
        regions.push(
          this.withoutLeadingNoise(segmentsOf(best).map(({ from, to }) => subtrees.slice(from, to))),
        );
      start = best?.to ?? start + 1;
    }
    return regions;
  }

  /** Where most records are themselves runs of records, as the rows of a grid are, this returns the inner ones. */
  opened(records: readonly NodeId[][]): NodeId[][] {
    const inner = records.map((record) => {
      let subtrees = this.dom.tag(record[0]) === 'tr' ? [] : record;
      while (subtrees.length === 1) subtrees = this.subtreesOf(subtrees[0]);
      const [region = []] = record.length === 1 ? this.regionsAmong(subtrees) : [];
      const isWhole =
        region.flat().length >= subtrees.length - 1 &&
        region.every((each) => this.tokensOf(each).length >= MIN_NESTED_TOKENS);
      return region.length > 1 &&
        isWhole &&
        this.dom.characters(this.dom.spanOfRun(region.flat())) >=
          0.8 * this.dom.characters(this.dom.spanOfRun(record))
        ? region
        : [record];
    });
    return shareOf(inner, ({ length }) => length > 1) > 0.5 ? inner.flat() : [...records];
  }

  /** Steps 2, 3 and 5 choose, of the segmentations that stay similar enough, the one with most records. */
  private bestFrom(subtrees: readonly NodeId[], start: number): Segmentation | undefined {
    const childrenOf = (parent: Segmentation | undefined): Segmentation[] => {
      const from = parent?.to ?? start;
      // The slimmed tree has no child much longer than its parent's records are on average.
      const longest = Math.min(
        subtrees.length - from,
        parent ? Math.ceil((from - start) / parent.count) + 1 : MAX_SUBTREES,
      );
      return Array.from({ length: longest }, (_, extra) => {
        const segment = subtrees.slice(from, from + extra + 1);
        if (
          hasTwins(
            segment.map((id) => this.tokensOf([id])),
            this.dom.budget,
          )
        )
          return [];
        const tokens = this.tokensOf(segment);
        const likeness = parent ? this.likenessTo(parent, tokens) : 0;
        return parent && likeness < THRESHOLD
          ? []
          : [
              {
                from,
                to: from + extra + 1,
                count: (parent?.count ?? 0) + 1,
                similarity: (parent?.similarity ?? 0) + likeness,
                tokens,
                parent,
              },
            ];
      }).flat();
    };
    let best: Segmentation | undefined;
    for (let level = childrenOf(undefined); level.length > 0;) {
      // Pruning: of the nodes that end at one place, only the most similar can lead to the best.
      const next = level.flatMap(childrenOf).toSorted((a, b) => b.similarity - a.similarity || a.to - b.to);
      level = next
        .filter((node, index) => next.findIndex(({ to }) => to === node.to) === index)
        .slice(0, BEAM);
      best = maxBy(level, ({ similarity }) => similarity) ?? best;
    }
    return best;
  }

  private likenessTo(last: Segmentation, tokens: string): number {
    const earlier: string[] = [];
    for (let node: Segmentation | undefined = last; node && earlier.length < MEMORY; node = node.parent)
      earlier.push(node.tokens);
    const likenesses = earlier.map((each) => 1 - stringDistance(each, tokens, this.dom.budget));
    const likeness = (Math.max(...likenesses) + meanOf(likenesses, Number)) / 2;
    return tokens[0] === last.tokens[0] ? likeness : likeness * OTHER_START;
  }

  /** Step 5 reduces noise: the first record loses its first subtree, if that makes it more like the next. */
  private withoutLeadingNoise([first, ...rest]: NodeId[][]): NodeId[][] {
    const distanceOf = (record: readonly NodeId[]): number =>
      stringDistance(this.tokensOf(record), this.tokensOf(rest[0]), this.dom.budget);
    return [
      first.length > 1 && distanceOf(first.slice(1)) < distanceOf(first) ? first.slice(1) : first,
      ...rest,
    ];
  }

  private tokensOf(subtrees: readonly NodeId[]): string {
    this.dom.budget.spend(5 * VISIT);
    return subtrees
      .map((id) =>
        getOrCompute(
          this.tokens,
          id,
          () =>
            tagString(this.dom, this.alphabet, this.dom.span(id)).replace(/(.{1,12}?)\1{2,}/g, '$1$1') || ' ',
        ),
      )
      .join('');
  }
}

function segmentsOf(last: Segmentation): Segmentation[] {
  const segments: Segmentation[] = [];
  for (let node: Segmentation | undefined = last; node; node = node.parent) segments.push(node);
  return segments.toReversed();
}
