import { type NodeId, type Page, type Span, TEXT } from './page.ts';
import { BLOCK_TAGS } from './tags.ts';
import { spanOf } from './tree.ts';

/** Returns the text that a span shows, with `lineBreak` wherever a block begins or ends. */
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
  return `${text.slice(0, length - 1).replace(/(?<![\s\ud800-\udbff])[\s\ud800-\udbff]+$/, '')}…`;
}

export function capitalise(text: string): string {
  return text.replace(/^./u, (first) => first.toUpperCase());
}

/** Removes case, spacing and compatibility forms, so that styling does not count in a comparison. */
export function normalizeText(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{Cf}]+/gu, '')
    .replaceAll('ς', 'σ');
}

/** Returns the Dice coefficient of two texts' pairs of characters, from 0 to 1, ignoring case. */
export function textSimilarity(a: string, b: string): number {
  const pairs = new Map<number, number>();
  const [left, right] = [` ${a.toLowerCase()} `, ` ${b.toLowerCase()} `];
  const pairAt = (text: string, index: number): number =>
    text.charCodeAt(index) * 0x4001 + text.charCodeAt(index + 1);
  for (let index = 0; index < left.length - 1; index++)
    pairs.set(pairAt(left, index), (pairs.get(pairAt(left, index)) ?? 0) + 1);
  let shared = 0;
  for (let index = 0; index < right.length - 1; index++) {
    const unused = pairs.get(pairAt(right, index));
    if (!unused) continue;
    pairs.set(pairAt(right, index), unused - 1);
    shared++;
  }
  return (2 * shared) / (left.length + right.length - 2);
}

/** Turns `datePublished` and `date-published` into "Date published". */
export function humanizeName(name: string): string {
  return capitalise(
    name
      .replace(/([a-z\d])([A-Z])/g, '$1 $2')
      .replace(/[-_\s]+/g, ' ')
      .trim()
      .toLowerCase(),
  );
}

/**
 * Cleans text from attributes and JSON, which a capture keeps as written. A terminal would obey its control
 * characters.
 */
export function stripControlCharacters(text: string): string {
  return text.replace(/[^\P{Cc}\t\n\r]/gu, '');
}
