// VIPS's second step decides whether a node is one visual block or is divided.
import { isImage } from '../../../page/addresses.ts';
import { enclose } from '../../../page/boxes.ts';
import { TEXT, type Box, type NodeId } from '../../../page/page.ts';
import { CONTROL_TAGS } from '../../../page/tags.ts';
import type { Dom } from './dom.ts';

/** A node under this share of what is being divided is small. */
const SMALL_SHARE = 0.1;

/** The degree of coherence of a block that is kept whole, by the rule that kept it. Ten cannot be divided. */
const COHERENCE = { uniformText: 10, mixedText: 9, smallWithText: 8, ownBackground: 7, small: 6, other: 5 };

/** The rules that apply to each kind of node, by their numbers in the paper. */
const RULES: Record<string, readonly number[] | undefined> = {
  table: [7, 9, 12],
  tbody: [7, 9, 12],
  tr: [7, 9, 12],
  td: [4, 8, 9, 10, 12],
  p: [4, 5, 6, 8, 9, 11],
};
const INLINE_RULES = [4, 5, 6, 8, 9, 11];
const OTHER_RULES = [4, 6, 7, 8, 9, 11];

export interface VisualBlock {
  id: NodeId;
  box: Box;
  coherence: number;
}

const areaOf = ({ width, height }: Box): number => width * height;

export class BlockExtractor {
  /**
   * These boxes lie around what each node shows, since a floated or positioned child may lie outside its parent's own
   * box.
   */
  private readonly boxes = new Map<NodeId, Box>();
  /** These are the paper's virtual text nodes: text, and inline elements with nothing but text in them. */
  private readonly textual = new Set<NodeId>();

  constructor(private readonly dom: Dom) {
    for (let id = dom.nodes.length - 1; id >= dom.body; id--) {
      const node = dom.nodes[id];
      if (node.hidden) continue;
      const children = this.validChildren(id);
      const own = node.box && areaOf(node.box) > 1 && node.box.x + node.box.width > 0 ? [node.box] : [];
      const showsItself = node.tag === TEXT || isImage(node) || CONTROL_TAGS.has(node.tag);
      if (showsItself ? own.length === 0 : children.length === 0) continue;
      this.boxes.set(id, own[0] ?? enclose(children.map((child) => this.boxOf(child))));
      if (
        node.tag === TEXT ||
        (!showsItself && node.look?.isInline && children.every((child) => this.textual.has(child)))
      )
        this.textual.add(id);
    }
  }

  boxOf(id: NodeId): Box {
    return this.boxes.get(id) ?? { x: 0, y: 0, width: 0, height: 0 };
  }

  /** Returns the pool of blocks that one node divides into. By rule 3 the node itself is always divided. */
  blocksIn(root: NodeId): VisualBlock[] {
    const small = SMALL_SHARE * areaOf(this.boxOf(root));
    const pool: VisualBlock[] = [];
    const waiting = this.validChildren(this.unwrapped(root)).toReversed();
    for (let id = waiting.pop(); id !== undefined; id = waiting.pop()) {
      const inner = this.unwrapped(id);
      const wasKept = this.dom.nodes[pool.at(-1)?.id ?? 0].parent === this.dom.nodes[id].parent;
      const coherence =
        this.hasOwnBackground(id) && areaOf(this.boxOf(id)) < small * 9
          ? Math.max(COHERENCE.ownBackground, this.judge(inner, small, wasKept) ?? 0)
          : this.judge(inner, small, wasKept);
      if (coherence === undefined)
        for (const child of this.validChildren(inner).toReversed()) waiting.push(child);
      else pool.push({ id, box: this.boxOf(id), coherence });
    }
    return pool;
  }

  /** Rule 1: a node that shows nothing is cut. */
  private validChildren(id: NodeId): NodeId[] {
    return this.dom.children(id).filter((child) => this.boxes.has(child));
  }

  /** Rule 2: a node with only one child, which is not text, is divided. */
  private unwrapped(root: NodeId): NodeId {
    for (let id = root; ;) {
      const children = this.validChildren(id);
      if (children.length !== 1 || this.dom.tag(children[0]) === TEXT) return id;
      [id] = children;
    }
  }

  private hasOwnBackground(id: NodeId): boolean {
    const { look, parent } = this.dom.nodes[id];
    return look !== undefined && look.background !== this.dom.nodes[parent].look?.background;
  }

  /**
   * Returns the coherence of a node that is kept whole, and nothing for one that is divided. The first rule that
   * holds decides.
   */
  private judge(id: NodeId, small: number, wasSiblingKept: boolean): number | undefined {
    const { dom } = this;
    const children = this.validChildren(id);
    if (children.length === 0) return COHERENCE.uniformText;
    const fontOf = (child: NodeId): string | undefined => (dom.nodes[child].look ?? dom.nodes[id].look)?.font;
    const rules: Record<number, () => number | 'divide' | false> = {
      4: () =>
        children.every((child) => this.textual.has(child)) &&
        (children.every((child) => fontOf(child) === fontOf(children[0]))
          ? COHERENCE.uniformText
          : COHERENCE.mixedText),
      5: () =>
        children.some((child) => dom.nodes[child].look?.isInline === false) &&
        areaOf(this.boxOf(id)) >= small &&
        'divide',
      6: () =>
        dom.childElements(id).some((child) => dom.tag(child) === 'hr') &&
        areaOf(this.boxOf(id)) >= small &&
        'divide',
      7: () =>
        children.some((child) => this.hasOwnBackground(child) && areaOf(this.boxOf(child)) >= small) &&
        'divide',
      8: () =>
        children.some((child) => this.textual.has(child)) &&
        areaOf(this.boxOf(id)) < small &&
        COHERENCE.smallWithText,
      9: () =>
        children.every((child) => areaOf(this.boxOf(child)) < small) &&
        (areaOf(this.boxOf(id)) < small ? COHERENCE.small : COHERENCE.other),
      10: () => wasSiblingKept && COHERENCE.other,
      11: () => 'divide',
      12: () => COHERENCE.other,
    };
    for (const number of RULES[dom.tag(id)] ?? (dom.nodes[id].look?.isInline ? INLINE_RULES : OTHER_RULES)) {
      const verdict = rules[number]();
      if (verdict) return verdict === 'divide' ? undefined : verdict;
    }
    return undefined;
  }
}
