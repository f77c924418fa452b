// Implements Kang and Choi's Recognizing Informative Page Blocks (2007; the survey's 3.10).
// Choices: an example is given by its text, and is the smallest run of siblings that shows it. A block scores only by how
// much closer than halfway it is to the augmented tree, or a thousand links would outweigh ten records.
import { InputError } from '../../../errors.ts';
import { countBelow, maxBy, sumOf } from '../../../iterables.ts';
import type { NodeId, Span } from '../../../page/page.ts';
import { shorten, normalizeText, textSimilarity, textOf } from '../../../page/text.ts';
import { findShown, isText, rootsOf } from '../../../page/tree.ts';
import { GRANULARITY } from '../catalog.ts';
import type { RegionExtractor } from '../method.ts';
import { buildBlockTree, recordOf } from '../primitives/block-tree.ts';
import { clusterInOrder } from '../primitives/clustering.ts';
import { leastDistance, type Tree, Trees } from '../primitives/distance.ts';
import type { Dom } from '../primitives/dom.ts';

const MAX_DISTANCE = 0.5;

/** An example that was typed or copied may differ this little from the page's text. */
const MIN_TEXT_LIKENESS = 0.8;

/** Below this depth, the first example's tree stands for all. */
const MAX_MERGE_DEPTH = 12;

export const ripb: RegionExtractor = (dom, { examples = [] }) => {
  const trees = new Trees(dom.budget);
  const treeOf = trees.ofPage(dom);
  // A wrapper with one child is no more than that child, to the eye.
  const bare = (tree: Tree): Tree => {
    let inner = tree;
    while (inner.children.length === 1 && inner.children[0].children.length > 0) [inner] = inner.children;
    return inner;
  };
  const treeOfSpan = (span: Span): Tree =>
    trees.tree(
      '',
      bare(
        trees.forest(
          rootsOf(dom.page, span)
            .filter((id) => !dom.nodes[id].hidden)
            .map(treeOf),
        ),
      ).children,
    );
  // Step 1: the augmented tree.
  const augmented = examples
    .map((text) => treeOfSpan(locate(dom, text)))
    .reduce((seed, tree) => mergeTrees(trees, seed, tree, 0));
  // Step 2. A block that its size alone rules out could add nothing to a score.
  const blocks = buildBlockTree(dom, GRANULARITY.max)
    .map(({ nodes }) => recordOf(dom, nodes))
    .map((record) => ({ record, tree: treeOfSpan(record) }))
    .filter(({ tree }) => leastDistance(tree, augmented) < MAX_DISTANCE)
    .map((block) => ({ ...block, score: MAX_DISTANCE - trees.distance(block.tree, augmented) }))
    .filter(({ score }) => score > 0)
    .toSorted((a, b) => b.score - a.score);
  // Steps 3 to 5.
  const clusters = clusterInOrder(
    blocks,
    (a, b) => MAX_DISTANCE - trees.distance(a.tree, b.tree),
    dom.budget,
  );
  const best = maxBy(clusters, (cluster) => sumOf(cluster, ({ score }) => score ** 2)) ?? [];
  const kept: Span[] = [];
  for (const { record } of best) {
    dom.budget.spend(kept.length);
    if (!kept.some(({ start, end }) => start < record.end && record.start < end)) kept.push(record);
  }
  return { regions: [kept] };
};

/** Returns the first run of shown text nodes in the body that holds a text, ignoring case and spacing. */
function findExactText(dom: Dom, text: string): Span | undefined {
  const ids = findShown(dom.page, dom.span(dom.body), isText);
  const offsets: number[] = [];
  let all = '';
  for (const id of ids) {
    offsets.push(all.length);
    all += normalizeText(dom.nodes[id].text);
  }
  const wanted = normalizeText(text);
  const at = wanted === '' ? -1 : all.indexOf(wanted);
  const nodeAt = (offset: number): NodeId => ids[countBelow(offsets, offset + 1) - 1];
  return at < 0 ? undefined : dom.covering(nodeAt(at), nodeAt(at + wanted.length - 1));
}

function locate(dom: Dom, text: string): Span {
  const exact = findExactText(dom, text);
  if (exact) return widenToElement(dom, exact);
  const likeness = (span: Span): number =>
    Math.abs(Math.log(dom.characters(span) / text.length)) < 1
      ? textSimilarity(normalizeText(textOf(dom.page, span)), normalizeText(text))
      : 0;
  const nearest = maxBy(
    dom.elements.map((id) => dom.span(id)),
    likeness,
  );
  if (!nearest || likeness(nearest) < MIN_TEXT_LIKENESS)
    throw new InputError(`The example "${shorten(text, 40)}" is not on the page.`);
  return nearest;
}

/** Returns the largest element that shows no other text, so as to take in the pictures beside it. */
function widenToElement(dom: Dom, found: Span): Span {
  let span = found;
  for (
    let id = dom.nodes[span.start].parent;
    id > dom.body && dom.characters(dom.span(id)) === dom.characters(span);
    id = dom.nodes[id].parent
  )
    span = dom.span(id);
  return span;
}

/**
 * Merges by DEPTA's partial tree alignment: what only the second tree has is inserted after the last child that they
 * share.
 */
function mergeTrees(trees: Trees, seed: Tree, other: Tree, depth: number): Tree {
  if (seed === other || depth >= MAX_MERGE_DEPTH) return seed;
  const children: Tree[] = [];
  let [i, j] = [0, 0];
  for (const [nextI, nextJ] of [
    ...trees.alignment(seed, other),
    [seed.children.length, other.children.length],
  ]) {
    // Where both have unmatched children, their order is unknown, and the seed's stand.
    children.push(...(nextI > i ? seed.children.slice(i, nextI) : other.children.slice(j, nextJ)));
    if (nextI < seed.children.length)
      children.push(mergeTrees(trees, seed.children[nextI], other.children[nextJ], depth + 1));
    [i, j] = [nextI + 1, nextJ + 1];
  }
  return trees.tree(seed.label, children);
}
