// How much more an item takes in than what was labelled in it.
import { NO_NODE, type NodeId } from '../../page/page.ts';
import { sketchSimilarity, computeSketch } from '../../page/sketches.ts';
import { childrenOf, spanOf } from '../../page/tree.ts';
import { holds, type Range, type Tokens } from '../tokens.ts';

/** For each doubling of an item's size over that of its labelled values. A plain value has no need of any more. */
const RECORD_BULK_COST = 0.12;
const VALUE_BULK_COST = 0.5;

/** The item also holds a twin of the labelled record. No number of look-alikes makes up for that. */
const SEVERAL_RECORDS_COST = 3;

/** Smaller elements that are built alike are as often a record's own lines. */
const MIN_RECORD_NODES = 10;
const MIN_TWIN_LIKENESS = 0.6;

/** Records are looked for this many levels above the labelled values. */
const MAX_LEVELS = 7;

/** The cost of each item that might hold a core. */
export function excessCosts(tokens: Tokens, core: Range, isPlain: boolean): (item: Range) => number {
  const twins = isPlain ? [] : twinsAround(tokens, core);
  return (item) => {
    const doublings = Math.max(0, Math.log2((item.end - item.start + 8) / (core.end - core.start + 8)));
    return (
      doublings * (isPlain ? VALUE_BULK_COST : RECORD_BULK_COST) +
      (twins.some((twin) => holds(item, twin)) ? SEVERAL_RECORDS_COST : 0)
    );
  };
}

/** The neighbours that are built like the innermost element around the core that is record enough. */
function twinsAround(tokens: Tokens, core: Range): Range[] {
  const { page } = tokens;
  let id: NodeId = tokens.around(core);
  let least =
    tokens.nodes[core.start] === tokens.nodes[core.end - 1] ? MIN_RECORD_NODES : MIN_RECORD_NODES / 2;
  for (let level = 0; level < MAX_LEVELS && page.nodes[id].parent !== NO_NODE; level++) {
    const { tag, parent, end } = page.nodes[id];
    if (tag === 'tr' || (tag !== 'td' && end - id >= least)) {
      const siblings = childrenOf(page, parent);
      const at = siblings.indexOf(id);
      const own = computeSketch(page, spanOf(page, id));
      const twins = siblings
        .slice(Math.max(0, at - 2), at + 3)
        .filter(
          (other) =>
            other !== id &&
            sketchSimilarity(own, computeSketch(page, spanOf(page, other))) >= MIN_TWIN_LIKENESS,
        );
      // A row of a table is a record even when it is the only one.
      if (
        twins.length > 0 ||
        (page.nodes[parent].tag === 'tbody' && page.nodes[id].tag === 'tr' && hasHeader(tokens, parent))
      ) {
        return twins.length > 0
          ? twins.map((twin) => tokens.inside(twin))
          : [tokens.inside(page.nodes[parent].parent)];
      }
    }
    [id, least] = [parent, MIN_RECORD_NODES];
  }
  return [];
}

function hasHeader({ page }: Tokens, body: NodeId): boolean {
  return childrenOf(page, page.nodes[body].parent).some((id) => page.nodes[id].tag === 'thead');
}
