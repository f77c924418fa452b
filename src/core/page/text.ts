import { TEXT, type NodeId, type Page, type Span } from './page.ts';
import { BLOCK_TAGS } from './tags.ts';
import { spanOf } from './tree.ts';

/** The text that a span shows, with `lineBreak` wherever a block begins or ends. */
export function textOf({ nodes }: Page, { start, end }: Span, lineBreak = ' '): string {
  let text = '';
  let atBreak = false;
  const blockEnds: NodeId[] = [];
  for (let id = start; id < end;) {
    const node = nodes[id];
    while (blockEnds.length > 0 && blockEnds[blockEnds.length - 1] <= id) {
      blockEnds.pop();
      atBreak = true;
    }
    id = node.hidden ? node.end : id + 1;
    if (node.hidden) continue;
    if (node.tag === TEXT) {
      if (text === '') text = node.text.trimStart();
      else text += atBreak ? lineBreak + node.text.trimStart() : node.text;
      atBreak = false;
    } else if (BLOCK_TAGS.has(node.tag)) {
      blockEnds.push(node.end);
      atBreak = true;
    }
  }
  return text;
}

export function textOfNode(page: Page, id: NodeId, lineBreak = ' '): string {
  return textOf(page, spanOf(page, id), lineBreak);
}

/** Cuts a text to at most `length` characters, with an ellipsis where it was cut. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\s\ud800-\udbff]+$/, '')}…`;
}

export function capitalise(text: string): string {
  return text.replace(/^./u, (first) => first.toUpperCase());
}
