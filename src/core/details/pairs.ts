// What a single page says about its record: labels with their values, and microdata.

import { type NodeId, type Page, type Span, TEXT } from '../page/page.ts';
import { BLOCK_TAGS, CONTROL_TAGS, HEADING_TAGS, wordSet } from '../page/tags.ts';
import { capitalise, textOf, textOfNode, humanizeName } from '../page/text.ts';
import { closest, findShown, isText, shownChildrenOf, spanOf } from '../page/tree.ts';
import { hasWords, splitCaption } from '../tables/parts.ts';
import type { Spot } from './finding.ts';

export interface Pair extends Spot {
  name: string;
}

/** A longer text is a sentence, and no label. */
const MAX_LABEL_LENGTH = 40;
const MAX_LABEL_WORDS = 5;
/** Within a line, a longer text after a colon is more likely the rest of a sentence. */
const MAX_INLINE_VALUE_LENGTH = 150;
/** What follows a label is a whole section of the page, if it has more texts than this. */
const MAX_VALUE_TEXTS = 40;

const LABEL_NAME = /(?:^|[-_ ])(?:label|key|term)(?:$|[-_ ])|[a-z]Label\b/;
const EMPHASIS = wordSet('b strong');

/** In the page's order. */
export function pairsOn(page: Page): Pair[] {
  const pairs: Pair[] = [];
  for (const id of findShown(page, spanOf(page, 0), isText)) {
    const pair =
      id < (pairs.at(-1)?.at.end ?? 0) && splitCaption(page.nodes[id].text.trim()) === undefined
        ? undefined
        : pairAt(page, id);
    if (!pair) continue;
    // A label over several pairs is their heading.
    if (id < (pairs.at(-1)?.at.end ?? 0) && id !== pairs.at(-1)?.at.start) pairs.pop();
    pairs.push(pair);
  }
  return pairs;
}

function isLabelText(text: string): boolean {
  return (
    text.length <= MAX_LABEL_LENGTH &&
    /^\p{L}/u.test(text) &&
    text.split(' ').length <= MAX_LABEL_WORDS &&
    !/[!?]$/.test(text)
  );
}

function pairAt(page: Page, id: NodeId): Pair | undefined {
  const text = page.nodes[id].text.trim();
  const [caption, rest] = splitCaption(text) ?? [];
  const name = capitalise(caption ?? text);
  if (
    !isLabelText(name) ||
    closest(page, id, ({ tag, attributes }) => tag === 'label' && attributes.for !== undefined) >= 0
  )
    return undefined;
  if (rest) {
    const isRunningText = closest(page, id, ({ tag }) => tag === 'a' || HEADING_TAGS.has(tag)) >= 0;
    return rest.length <= MAX_INLINE_VALUE_LENGTH && !isRunningText && hasWords(rest)
      ? { name, at: spanOf(page, id), text: rest }
      : undefined;
  }
  const label = outermostWith(page, id);
  const at = valueAfter(page, label);
  if (!at) return undefined;
  const value = textOf(page, at);
  const hasColon = caption !== undefined || /^[:：]/.test(value);
  const isForm = findShown(page, at, ({ tag }) => tag === 'input' || tag === 'textarea').length > 0;
  if (!hasWords(value) || isForm || !(hasColon || isMarkedAsLabel(page, label, id))) return undefined;
  return { name, at, text: /^[:：]/.test(value) ? value.slice(1).trim() : undefined };
}

/** The largest subtree that has this text and no other. */
function outermostWith(page: Page, text: NodeId): NodeId {
  const { nodes } = page;
  const hasText = (from: NodeId, to: NodeId): boolean => {
    for (let id = from; id < to; id++)
      if (nodes[id].tag === TEXT && !nodes[id].hidden && hasWords(nodes[id].text)) return true;
    return false;
  };
  let id = text;
  for (
    let above = nodes[id].parent;
    above > 0 && !hasText(nodes[id].end, nodes[above].end) && !hasText(above, id);
    above = nodes[id].parent
  )
    id = above;
  return id;
}

/** With no colon: a term, the first cell of a row of two, a header cell before a plain one, or an element called a label. */
function isMarkedAsLabel(page: Page, label: NodeId, text: NodeId): boolean {
  const { nodes } = page;
  const { tag, parent, end } = nodes[label];
  const inner = nodes.slice(label, text);
  if (inner.some((node) => node.tag === 'a') && tag !== 'dt' && tag !== 'th') return false;
  if (tag === 'dt' || (tag === 'th' && nodes[end]?.tag === 'td')) return true;
  if (inner.some(({ attributes }) => LABEL_NAME.test(attributes.class ?? ''))) return true;
  if (nodes[parent].end - parent > 10 * MAX_VALUE_TEXTS) return false;
  const siblings = shownChildrenOf(page, parent);
  const isFirstOfTwo = siblings.length === 2 && siblings[0] === label;
  const isRow = tag === 'td' || (nodes[parent].tag === 'li' && inner.some((node) => EMPHASIS.has(node.tag)));
  const next = nodes[nodes[parent].end];
  const hasNeighbours = nodes[parent].parent !== parent - 1 || next?.parent === nodes[parent].parent;
  return isFirstOfTwo && isRow && hasNeighbours && !/\d/.test(nodes[text].text);
}

/** The next block or cell, or else the rest of the line. */
function valueAfter(page: Page, label: NodeId): Span | undefined {
  const { nodes } = page;
  const limit = nodes[nodes[label].parent].end;
  const textsIn = (id: NodeId): NodeId[] => findShown(page, spanOf(page, id), isText);
  let start = nodes[label].end;
  while (start < limit && !/^(?:td|dd)$/.test(nodes[start].tag) && textsIn(start).length === 0) {
    if (findShown(page, spanOf(page, start), ({ tag }) => CONTROL_TAGS.has(tag)).length > 0) return undefined;
    start = nodes[start].end;
  }
  if (start >= limit || nodes[start].end - start > 10 * MAX_VALUE_TEXTS || nodes[start].tag === 'dt')
    return undefined;
  const isLabel = (id: NodeId): boolean => splitCaption(nodes[textsIn(id)[0]]?.text.trim() ?? '')?.[1] === '';
  const continues = (id: NodeId): boolean =>
    nodes[start].tag === 'dd'
      ? nodes[id].tag === 'dd'
      : !BLOCK_TAGS.has(nodes[start].tag) && !BLOCK_TAGS.has(nodes[id].tag) && !isLabel(id);
  let end = nodes[start].end;
  while (end < limit && end - start < 10 * MAX_VALUE_TEXTS && continues(end)) end = nodes[end].end;
  return isLabel(start) || findShown(page, { start, end }, isText).length > MAX_VALUE_TEXTS
    ? undefined
    : { start, end };
}

/** The first of each property that shows a short text of its own. */
export function microdataOn(page: Page): Pair[] {
  const ids = findShown(
    page,
    spanOf(page, 0),
    ({ attributes }) => Boolean(attributes.itemprop) && attributes.itemscope === undefined,
  );
  return ids.flatMap((id) => {
    const { attributes, parent } = page.nodes[id];
    const scope =
      page.nodes[closest(page, parent, (node) => node.attributes.itemscope !== undefined)]?.attributes;
    const property =
      attributes.itemprop === 'name' && scope?.itemprop ? scope.itemprop : (attributes.itemprop ?? '');
    const isWayHere = /ListItem|Breadcrumb/i.test(scope?.itemtype ?? '');
    return textOfNode(page, id) && !isWayHere && property !== 'url'
      ? [{ name: humanizeName(property.split(' ')[0]), at: spanOf(page, id) }]
      : [];
  });
}
