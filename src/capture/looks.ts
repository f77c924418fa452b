// Adds computed styles and the remaining boxes to a live capture. They cost more than all the rest, so only a visual method asks.
import { TEXT, type Box, type NodeStyle, type Page, type PageNode } from '../core/page/page.ts';
import { STEPS_PER_YIELD, type Task } from '../core/task.ts';
import { isElement, type LiveCapture } from './live.ts';

const TRANSPARENT = /^(?:transparent|rgba\(.*, 0\))$/;

export function* withLooks({ page, sources }: LiveCapture): Task<Page> {
  const nodes: PageNode[] = [];
  for (const [id, node] of page.nodes.entries()) {
    if (id % (STEPS_PER_YIELD / 4) === 0) yield;
    const source = sources[id];
    if (node.hidden) nodes.push(node);
    else if (node.tag === TEXT)
      nodes.push({
        ...node,
        box: boxWithin(rangeOver(source), sources[node.parent], nodes[node.parent].box),
      });
    else if (isElement(source))
      nodes.push({
        ...node,
        box: node.box ?? boxWithin(source, sources[node.parent], nodes[node.parent].box),
        look: lookOf(source, nodes[node.parent]?.look),
      });
  }
  return { ...page, nodes };
}

function lookOf(element: Element, parent: NodeStyle | undefined): NodeStyle {
  const { fontSize, fontWeight, fontStyle, color, backgroundColor, display } = getComputedStyle(element);
  return {
    font: `${fontSize} ${fontWeight} ${fontStyle} ${color}`,
    background: TRANSPARENT.test(backgroundColor)
      ? (parent?.background ?? 'rgb(255, 255, 255)')
      : backgroundColor,
    isInline: display.startsWith('inline') || display === 'contents',
  };
}

function rangeOver(text: Node): Range {
  const range = new Range();
  range.selectNodeContents(text);
  return range;
}

/** Measured from its parent's box, so that scrolling since the capture, and frames, make no difference. */
function boxWithin(measured: Element | Range, parent: Node, parentBox: Box | undefined): Box | undefined {
  if (!parentBox || !isElement(parent)) return undefined;
  const [{ left, top, width, height }, origin] = [
    measured.getBoundingClientRect(),
    parent.getBoundingClientRect(),
  ];
  return {
    x: Math.round(parentBox.x + left - origin.left),
    y: Math.round(parentBox.y + top - origin.top),
    width: Math.round(width),
    height: Math.round(height),
  };
}
