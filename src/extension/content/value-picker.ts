// Picks a value to label: the element under the pointer, a wider or narrower one, or a dragged run of text.
import { isImage } from '../../core/page/addresses.ts';
import { type Extent, NO_NODE, type NodeId, type Page, type Span, TEXT } from '../../core/page/page.ts';
import { isRating } from '../../core/page/ratings.ts';
import { wordSet } from '../../core/page/tags.ts';
import { findShown, firstClassOf, isText, spanOf } from '../../core/page/tree.ts';
import type { PickerKey } from '../messages.ts';
import type { PointingHandlers } from './pointing.ts';

export interface ValueListener {
  propose(value: Extent, lookalikes: readonly Span[]): void;
  accept(value: Extent): void;
}

/** These elements can be picked even if they have no text. */
const ICON_TAGS = wordSet('a button input i svg');

export class ValuePicker implements PointingHandlers {
  /** Holds the nodes that the arrow keys step through, from the narrowest to the widest. */
  private candidates: NodeId[] = [];
  private level = 0;
  private dragged: Extent | undefined;

  constructor(
    private readonly page: Page,
    private readonly listener: ValueListener,
  ) {}

  point(id: NodeId): void {
    const { page } = this;
    const texts = findShown(page, spanOf(page, id), isText);
    // An element's own bare text is a narrower choice than the element.
    const own = texts.length > 1 ? texts.filter((text) => page.nodes[text].parent === id).slice(0, 1) : [];
    this.candidates = [...own];
    for (let each = id; each !== NO_NODE && page.nodes[each].tag !== 'body'; each = page.nodes[each].parent) {
      const below = this.candidates.at(-1);
      const addsSomething =
        below === undefined ||
        page.nodes[each].end - each > page.nodes[below].end - below + (each === id ? 0 : below - each);
      if (addsSomething || page.nodes[each].tag === 'a') this.candidates.push(each);
    }
    this.moveTo(own.length);
  }

  drag(extent: Extent | undefined): void {
    this.dragged = extent;
    if (extent) this.listener.propose(extent, []);
  }

  press(key: PickerKey): void {
    const id = this.candidates[this.level];
    if (key !== 'Enter') return this.moveTo(this.level + (key === 'ArrowUp' || key === 'ArrowLeft' ? 1 : -1));
    const value = this.dragged ?? (id === undefined ? undefined : spanOf(this.page, id));
    this.dragged = undefined;
    if (
      value &&
      findShown(
        this.page,
        value,
        (node) => isText(node) || isImage(node) || ICON_TAGS.has(node.tag) || isRating(node),
      ).length > 0
    )
      this.listener.accept(value);
  }

  private moveTo(level: number): void {
    this.level = Math.max(0, Math.min(this.candidates.length - 1, level));
    const id = this.candidates[this.level];
    if (id !== undefined) this.listener.propose(spanOf(this.page, id), findLookalikes(this.page, id));
  }
}

/** Returns the visible nodes that have the same tag, first class and tag path. */
function findLookalikes(page: Page, id: NodeId): Span[] {
  const { nodes } = page;
  const { tag } = nodes[id];
  const classed = (each: NodeId): string => firstClassOf(nodes[tag === TEXT ? nodes[each].parent : each]);
  const name = classed(id);
  const hasSamePath = (other: NodeId): boolean => {
    let [a, b] = [id, other];
    while (a !== b && a !== NO_NODE && b !== NO_NODE && nodes[a].tag === nodes[b].tag)
      [a, b] = [nodes[a].parent, nodes[b].parent];
    return a === b;
  };
  return findShown(page, spanOf(page, 0), (node) => node.tag === tag)
    .filter((other) => hasSamePath(other) && classed(other) === name)
    .map((other) => spanOf(page, other));
}
