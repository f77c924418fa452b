// VIPS's third and fourth steps weigh separators, and build the tree of blocks from them. ViDRE, RIPB and VSDR build on it.
import { enclose } from '../../../page/boxes.ts';
import type { Box, NodeId, Span } from '../../../page/page.ts';
import type { DataRecord } from '../../region.ts';
import { VISIT } from './budget.ts';
import { runsOf } from './clustering.ts';
import type { Dom } from './dom.ts';
import { BlockExtractor, type VisualBlock } from './visual-blocks.ts';

export interface Block {
  /** The nodes are in document order. */
  nodes: NodeId[];
  box: Box;
  coherence: number;
  level: number;
  children: Block[];
}

/** A separator weighs this much for each doubling of its width, and for each other cue. */
const WEIGHT = { gap: 1, rule: 2, background: 1.5, font: 1, unlike: 3 };

/** Separators within this of the heaviest divide a block at once, so that a list's items stay siblings. */
const SAME_WEIGHT = 2.5;

/** Neighbours may overlap by their borders, up to this many pixels. */
const OVERLAP = 2;

/** Blocks are divided until they are more coherent than `granularity`. Returns the root and then the rest, level by level. */
export function buildBlockTree(dom: Dom, granularity: number): Block[] {
  const extractor = new BlockExtractor(dom);
  const all = [
    {
      block: blockOf([{ id: dom.body, box: extractor.boxOf(dom.body), coherence: 1 }], 0, 1),
      pool: [] as VisualBlock[],
    },
  ];
  for (const { block, pool: given } of all) {
    if (block.coherence > granularity) continue;
    const pool = given.length > 1 ? given : extractor.blocksIn(block.nodes[0]);
    dom.budget.spend(10 * VISIT * pool.length);
    for (const part of pool.length > 1 ? divide(dom, pool) : []) {
      const coherence =
        part.length === 1 ? part[0].coherence : Math.min(...new Set(part.map((each) => each.coherence - 1)));
      const child = blockOf(part, block.level + 1, Math.max(coherence, block.coherence));
      block.children.push(child);
      all.push({ block: child, pool: part });
    }
  }
  return all.map(({ block }) => block);
}

function blockOf(pool: readonly VisualBlock[], level: number, coherence: number): Block {
  return {
    nodes: pool.map(({ id }) => id).toSorted((a, b) => a - b),
    box: enclose(pool.map(({ box }) => box)),
    coherence,
    level,
    children: [],
  };
}

/** Cutting at the heaviest separators gives the same tree as merging across the lightest. */
function divide(dom: Dom, pool: readonly VisualBlock[]): VisualBlock[][] {
  const options = (['y', 'x'] as const).map((axis) => {
    const bands = bandsOf(pool, axis);
    return {
      bands,
      weights: bands.slice(1).map((band, index) => weightBetween(dom, bands[index], band, axis)),
    };
  });
  const { bands, weights } = options.find((option) => option.bands.length > 1) ?? {
    bands: pool.map((block) => [block]),
    weights: [],
  };
  const heaviest = weights.reduce((most, weight) => Math.max(most, weight), 0);
  return runsOf(bands, (_previous, _band, index) => weights[index - 1] < heaviest - SAME_WEIGHT).map((run) =>
    run.flat(),
  );
}

/** Returns the blocks between one separator and the next. A separator crosses the whole pool and no block. */
function bandsOf(pool: readonly VisualBlock[], axis: 'x' | 'y'): VisualBlock[][] {
  const endOf = ({ box }: VisualBlock): number => box[axis] + (axis === 'x' ? box.width : box.height);
  let reach = -Infinity;
  return runsOf(
    pool.toSorted((a, b) => a.box[axis] - b.box[axis]),
    (previous, block) => {
      reach = Math.max(reach, endOf(previous));
      return block.box[axis] < reach - OVERLAP;
    },
  );
}

function weightBetween(
  dom: Dom,
  before: readonly VisualBlock[],
  after: readonly VisualBlock[],
  axis: 'x' | 'y',
): number {
  const [a, b] = [before, after].map((band) => enclose(band.map(({ box }) => box)));
  const gap = Math.max(0, b[axis] - a[axis] - (axis === 'x' ? a.width : a.height));
  const [left, right] = [before[before.length - 1].id, after[0].id].map((id) => dom.nodes[id]);
  const between = dom.nodes.slice(left.end, Math.min(after[0].id, left.end + 3));
  return (
    WEIGHT.gap * Math.log2(4 + gap) +
    WEIGHT.rule * Number(between.some(({ tag }) => tag === 'hr')) +
    WEIGHT.background * Number(left.look?.background !== right.look?.background) +
    WEIGHT.font * Number(left.look?.font !== right.look?.font) +
    WEIGHT.unlike * (Number(left.tag !== right.tag) + Number(left.parent !== right.parent))
  );
}

/** Returns the nodes as a record, in as many pieces as there are other things between them. */
export function recordOf(dom: Dom, nodes: readonly NodeId[]): DataRecord {
  const runs = runsOf(
    nodes.toSorted((a, b) => a - b),
    (previous, id) =>
      !dom.hasContent({ start: dom.nodes[previous].end, end: Math.max(id, dom.nodes[previous].end) }),
  );
  const [first, ...more] = runs.map((run): Span => {
    const [whole, bare] = [dom.covering(run[0], run[run.length - 1]), dom.spanOfRun(run)];
    return dom.characters(whole) === dom.characters(bare) ? whole : bare;
  });
  return more.length > 0 ? { ...first, more } : first;
}
