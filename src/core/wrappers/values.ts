// What a range of tokens says: its text, or the address of its link or image.
import { imageOf, isImage, isLink, linkOf } from '../page/addresses.ts';
import { NO_NODE, type NodeId, type Page } from '../page/page.ts';
import { BLOCK_TAGS } from '../page/tags.ts';
import { closest } from '../page/tree.ts';
import { Kind } from '../page/words.ts';
import { isPrice, markOfPage, readAmount } from '../tables/numbers.ts';
import type { Range, Tokens } from './tokens.ts';

export type ValueType = 'text' | 'link' | 'image';

export interface Value {
  text: string;
  range: Range;
}

/** Nothing where the range has no words, or no such address. */
export function valueOf(tokens: Tokens, range: Range, type: ValueType): Value | undefined {
  if (type === 'text') {
    const text = textIn(tokens, range);
    return text ? { text, range } : undefined;
  }
  const id = addressedElement(tokens, range, type);
  const text = id === NO_NODE ? '' : addressOf(tokens.page, id, type);
  return text ? { text, range: tokens.inside(id) } : undefined;
}

export function addressOf(page: Page, id: NodeId, type: 'link' | 'image'): string {
  return type === 'link' ? linkOf(page, id) : imageOf(page, id);
}

/** The element that the range opens, else the first such in it, else for a link the one around it. */
function addressedElement(tokens: Tokens, { start, end }: Range, type: 'link' | 'image'): NodeId {
  const test = type === 'link' ? isLink : isImage;
  for (let index = Math.max(0, start - 1); index < end; index++) {
    if (tokens.kinds[index] === Kind.open && test(tokens.page.nodes[tokens.nodes[index]]))
      return tokens.nodes[index];
  }
  return type === 'link' ? closest(tokens.page, tokens.elementAt(start), isLink) : NO_NODE;
}

/** Leaves out what markup hides, unless that is all there is. */
export function textIn(tokens: Tokens, range: Range): string {
  return joinWords(tokens, range, false) || joinWords(tokens, range, true);
}

function joinWords(tokens: Tokens, { start, end }: Range, withConcealed: boolean): string {
  let text = '';
  let atBreak = false;
  let centsAt = -1;
  for (let index = start; index < end; index++) {
    const id = tokens.nodes[index];
    const node = tokens.page.nodes[id];
    if (tokens.concealed[id] && !withConcealed) continue;
    if (!tokens.isText(index)) {
      atBreak ||= BLOCK_TAGS.has(node.tag);
      continue;
    }
    const last = Math.min(end, tokens.after[id]) - 1;
    const words = node.text.slice(tokens.starts[index], tokens.ends[last]);
    if (text !== '' && (atBreak || node.text[0] === ' ')) text += ' ';
    else if (text !== '' && words.length === 2 && /^\d{3}$/.test(text.slice(-1) + words))
      centsAt = text.length;
    [text, atBreak, index] = [text + words, false, last];
  }
  return centsAt < 0 ? text : withCents(tokens.page, text, centsAt);
}

/** `$3<sup>99</sup>` is not $399. */
function withCents(page: Page, text: string, at: number): string {
  const price = text.slice(0, at) + (markOfPage(page) ?? '.') + text.slice(at);
  return isPrice(readAmount(price, '.')) ? price : text;
}
