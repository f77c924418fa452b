// Adds computed styles and the boxes of texts to a live capture. They cost more than all the rest, so only a visual method asks.
import { TEXT, type Box, type Look, type Page, type PageNode } from '../core/page/page.ts';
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
      nodes.push({ ...node, box: boxOfText(source, sources[node.parent], nodes[node.parent].box) });
    else
      nodes.push({ ...node, look: isElement(source) ? lookOf(source, nodes[node.parent]?.look) : undefined });
  }
  return { ...page, nodes };
}

function lookOf(element: Element, parent: Look | undefined): Look {
  const { fontSize, fontWeight, fontStyle, color, backgroundColor, display } = getComputedStyle(element);
  return {
    font: `${fontSize} ${fontWeight} ${fontStyle} ${color}`,
    background: TRANSPARENT.test(backgroundColor)
      ? (parent?.background ?? 'rgb(255, 255, 255)')
      : backgroundColor,
    isInline: display.startsWith('inline') || display === 'contents',
  };
}

/** Measured from its parent's box, so that scrolling since the capture, and frames, make no difference. */
function boxOfText(text: Node, parent: Node, parentBox: Box | undefined): Box | undefined {
  const range = text.ownerDocument?.createRange();
  if (!range || !parentBox || !isElement(parent)) return undefined;
  range.selectNodeContents(text);
  const [{ left, top, width, height }, origin] = [
    range.getBoundingClientRect(),
    parent.getBoundingClientRect(),
  ];
  return {
    x: Math.round(parentBox.x + left - origin.left),
    y: Math.round(parentBox.y + top - origin.top),
    width: Math.round(width),
    height: Math.round(height),
  };
}
