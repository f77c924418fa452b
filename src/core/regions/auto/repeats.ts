// Sets of nodes that repeat across a page. Any of them may mark the records of a list, one node in each.
import { append } from '../../collections.ts';
import { hashText, mix } from '../../hash.ts';
import { NO_NODE, TEXT, type NodeId } from '../../page/page.ts';
import { likeness, type Sketch } from '../../page/sketches.ts';
import { shownChildrenOf } from '../../page/tree.ts';
import { STEPS_PER_YIELD, type Task } from '../../task.ts';
import { hasContent, type Survey } from './survey.ts';

/** What the nodes of a repeat have in common, as bits. */
export const Trait = { path: 1, class: 2, shape: 4, text: 8, likeness: 16, separator: 32 } as const;

export interface Repeat {
  /** In document order. */
  members: NodeId[];
  traits: number;
  /** How many different traits and values lead to this same set. */
  votes: number;
}

/** A longer repeated text is content that happens to recur, not a label. */
const MAX_LABEL_LENGTH = 30;

/** Subtrees smaller than this, such as a link with its text, are identical all over any page. */
const MIN_SHAPE_NODES = 4;

/** Records of one list share at least about half of their tags and classes. */
const MIN_SIBLING_LIKENESS = 0.5;

/** Bounds the comparisons for each child of a parent whose children are all different. */
const MAX_SIBLING_CLUSTERS = 12;

const NAMING_ATTRIBUTES = ['itemprop', 'itemtype', 'data-testid', 'role'];

export function* findRepeats(survey: Survey): Task<Repeat[]> {
  const repeats = new Map<number, Repeat>();
  const add = (members: NodeId[], trait: number): void => {
    if (members.length < 2) return;
    const key = members.reduce(mix, members.length);
    const repeat = repeats.get(key) ?? { members, traits: 0, votes: 0 };
    repeat.traits |= trait;
    repeat.votes++;
    repeats.set(key, repeat);
  };
  for (const [trait, groups] of yield* groupByTraits(survey)) {
    yield;
    for (const members of groups.values()) add(members, trait);
  }
  for (let id = 0; id < survey.page.nodes.length; id++) {
    if (id % STEPS_PER_YIELD === 0) yield;
    for (const members of similarChildren(survey, id)) add(members, Trait.likeness);
  }
  return [...repeats.values()];
}

type Groups = Map<number, NodeId[]>;

function* groupByTraits(survey: Survey): Task<[number, Groups][]> {
  const { nodes } = survey.page;
  const { tags, classes } = survey.sketches;
  const [byPath, byClass, byShape, byText]: Groups[] = [new Map(), new Map(), new Map(), new Map()];
  const paths = new Int32Array(nodes.length);
  const shapes = yield* hashShapes(survey);
  for (let id = 0; id < nodes.length; id++) {
    if (id % STEPS_PER_YIELD === 0) yield;
    const node = nodes[id];
    if (node.parent === NO_NODE || !hasContent(survey, id)) continue;
    const path = (paths[id] = mix(paths[node.parent], tags[id]));
    if (node.tag === TEXT) {
      if (node.text.length <= MAX_LABEL_LENGTH) append(byText, mix(path, hashText(node.text.trim())), id);
      continue;
    }
    append(byPath, path, id);
    if (node.end - id >= MIN_SHAPE_NODES) append(byShape, mix(path, shapes[id]), id);
    append(byClass, classes[id].reduce(mix, ~path), id);
    for (const name of classes[id]) {
      appendOnce(byClass, name, id);
      appendOnce(byClass, mix(path, name), id);
    }
    for (const attribute of NAMING_ATTRIBUTES) {
      const value = node.attributes[attribute];
      if (value) appendOnce(byClass, mix(tags[id], hashText(value)), id);
    }
    if (node.tag === 'article') append(byClass, tags[id], id);
  }
  return [
    [Trait.path, byPath],
    [Trait.class, byClass],
    [Trait.shape, byShape],
    [Trait.text, byText],
  ];
}

function appendOnce(groups: Groups, key: number, id: NodeId): void {
  if (groups.get(key)?.at(-1) !== id) append(groups, key, id);
}

/** Equal for subtrees with the same shown tags in the same arrangement. */
function* hashShapes({ page: { nodes }, sketches }: Survey): Task<Int32Array> {
  const shapes = Int32Array.from(sketches.tags);
  for (let id = nodes.length - 1; id > 0; id--) {
    if (id % STEPS_PER_YIELD === 0) yield;
    const { parent, hidden } = nodes[id];
    if (!hidden) shapes[parent] = mix(shapes[parent], shapes[id]);
  }
  return shapes;
}

function similarChildren(survey: Survey, parent: NodeId): NodeId[][] {
  const { nodes } = survey.page;
  if (nodes[parent].end - parent <= 2 * MIN_SHAPE_NODES || nodes[parent].hidden) return [];
  const clusters: { sketch: Sketch; members: NodeId[] }[] = [];
  for (const child of shownChildrenOf(survey.page, parent)) {
    if (nodes[child].end - child < MIN_SHAPE_NODES || !hasContent(survey, child)) continue;
    const sketch = survey.sketches.ofNode(child);
    const cluster = clusters
      .slice(-MAX_SIBLING_CLUSTERS)
      .find((each) => likeness(each.sketch, sketch) >= MIN_SIBLING_LIKENESS);
    if (cluster) cluster.members.push(child);
    else clusters.push({ sketch, members: [child] });
  }
  return clusters.map(({ members }) => members);
}
