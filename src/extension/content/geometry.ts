// Where the nodes of a captured Page are on the screen now.
import { isElement, type LiveCapture } from '../../capture/live.ts';
import { NO_NODE, type Box, type NodeId, type Span } from '../../core/page/page.ts';
import { enclose, intersect } from '../../core/page/boxes.ts';
import { FRAME_TAGS } from '../../core/page/tags.ts';

/** Up to this many spans are all measured for each frame; a longer list is searched. */
const MAX_MEASURED = 400;

/** Boxes are relative to the top window's viewport. */
export class Geometry {
  private ids: Map<Node, NodeId> | undefined;
  private readonly clippers = new Map<NodeId, NodeId[]>();

  constructor(readonly capture: LiveCapture) {}

  /** The page's window and those of the frames that were captured, since events do not leave a frame. */
  windows(): Window[] {
    const { page, sources } = this.capture;
    const frames = page.nodes.flatMap(({ tag, end }, id) =>
      FRAME_TAGS.has(tag) && end > id + 1 ? [sources[id + 1].ownerDocument?.defaultView] : [],
    );
    return [window, ...frames.filter((frame) => frame !== null && frame !== undefined)];
  }

  /** The first node on an event's path that was captured. */
  idOn(path: readonly EventTarget[]): NodeId {
    const ids = (this.ids ??= new Map(this.capture.sources.map((node, id) => [node, id])));
    return path.map((target) => ids.get(target as Node)).find((id) => id !== undefined) ?? NO_NODE;
  }

  /** The part of a span that no scroller or frame cuts off, if any. */
  boxOf(span: Span): Box | undefined {
    let box = this.wholeBoxOf(span);
    for (const id of this.clippersOf(span.start)) box &&= intersect(box, this.measure(id));
    return box;
  }

  /** The indexes of the spans that may lie between two heights. A long list is taken to run down the page. */
  near(spans: readonly (Span | undefined)[], top: number): number[] {
    if (spans.length <= MAX_MEASURED) return [...spans.keys()];
    const filled = [...spans.keys()].filter((index) => spans[index]);
    let [low, high] = [0, filled.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      const span = spans[filled[middle]];
      const box = span && this.wholeBoxOf(span);
      if (box && box.y + box.height < top) low = middle + 1;
      else high = middle;
    }
    return filled.slice(low, low + MAX_MEASURED);
  }

  reveal({ start }: Span): void {
    const node = this.capture.sources[start];
    const behavior = matchMedia('(prefers-reduced-motion)').matches ? 'instant' : 'smooth';
    (isElement(node) ? node : node.parentElement)?.scrollIntoView({ block: 'center', behavior });
  }

  private wholeBoxOf({ start, end }: Span): Box | undefined {
    const { nodes } = this.capture.page;
    const boxes: Box[] = [];
    for (let id = start; id < end;) {
      const node = nodes[id];
      const box = node.hidden || node.end > end ? undefined : this.measure(id);
      const isSolid = box !== undefined && box.width > 1 && box.height > 1;
      if (isSolid) boxes.push(box);
      // A wrapper of floats is flat, so its children are measured instead.
      id = isSolid || node.hidden ? node.end : id + 1;
    }
    return boxes.length > 0 ? enclose(boxes) : undefined;
  }

  private measure(id: NodeId): Box {
    const node = this.capture.sources[id];
    let { x, y, width, height } = isElement(node)
      ? node.getBoundingClientRect()
      : this.rangeOf(id).getBoundingClientRect();
    for (let view = node.ownerDocument?.defaultView; view && view !== window && view.frameElement;) {
      const frame = view.frameElement;
      const outer = frame.getBoundingClientRect();
      [x, y] = [x + outer.x + frame.clientLeft, y + outer.y + frame.clientTop];
      view = frame.ownerDocument.defaultView;
    }
    return { x, y, width, height };
  }

  private rangeOf(id: NodeId): Range {
    const first = this.capture.sources[id];
    const range = new Range();
    range.selectNodeContents(first);
    const last = this.capture.continuations.get(id)?.at(-1);
    if (last?.isConnected) range.setEndAfter(last);
    return range;
  }

  /** The ancestors that hide what overflows them. */
  private clippersOf(start: NodeId): NodeId[] {
    const { page, sources } = this.capture;
    const { parent } = page.nodes[start];
    let found = this.clippers.get(parent);
    if (found) return found;
    this.clippers.set(parent, (found = []));
    for (let id = parent; id > 0; id = page.nodes[id].parent) {
      const { tag, box } = page.nodes[id];
      if (tag === 'body' || !box?.height) continue;
      const { overflow, position } = getComputedStyle(sources[id] as Element);
      if (overflow !== 'visible' || FRAME_TAGS.has(tag)) found.push(id);
      if (position === 'fixed' && sources[id].ownerDocument === document) break;
    }
    return found;
  }
}
