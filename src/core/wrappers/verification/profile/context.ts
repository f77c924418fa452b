// What stands around a value: the words that introduce it, and the names of its elements.
import { getOrCompute } from '../../../iterables.ts';
import { NO_NODE, type NodeId, type PageNode } from '../../../page/page.ts';
import { closest } from '../../../page/tree.ts';
import { trimmed } from '../../learning/occurrences.ts';
import { columnOf } from '../../rules/landmarks.ts';
import type { Range, Tokens } from '../../model/tokens.ts';

/** Further out, an element's name is about the page's layout and not about the value. */
const NAMED_LEVELS = 4;

/** In tokens: a label stands close before its value. */
const LABEL_REACH = 24;
const MAX_LABEL_LENGTH = 40;

const NAMING_ATTRIBUTES = [
  'class',
  'id',
  'itemprop',
  'rel',
  'data-testid',
  'data-test',
  'data-label',
  'data-title',
];

/** The innermost element that holds a range's words. */
function hostOf(tokens: Tokens, range: Range): NodeId {
  return tokens.around(trimmed(tokens, range));
}

/** A value's element and its nearest ancestors, innermost first. */
export function lineageOf(tokens: Tokens, range: Range): PageNode[] {
  const { nodes } = tokens.page;
  const lineage: PageNode[] = [];
  for (let id = hostOf(tokens, range); id !== NO_NODE && lineage.length < NAMED_LEVELS; id = nodes[id].parent)
    lineage.push(nodes[id]);
  return lineage;
}

const names = new WeakMap<PageNode, string[]>();

/** The words of an element's class and the like, without their plural endings. */
export function namesOf(node: PageNode): string[] {
  return getOrCompute(names, node, () => {
    const text = NAMING_ATTRIBUTES.map((name) => node.attributes[name] ?? '').join(' ');
    const words =
      text
        .replace(/([a-z])([A-Z])/g, '$1 $2')
        .toLowerCase()
        .match(/\p{L}{3,}/gu) ?? [];
    return words.map((word) => word.replace(/(?<=.{4})(?:ies|y|s)$/, ''));
  });
}

/** A cell's header, and the short text just before the value, as far as there are such. */
export function labelsAt(tokens: Tokens, range: Range, scope: Range): string[] {
  const { start } = trimmed(tokens, range);
  const cell = closest(tokens.page, tokens.nodes[start], ({ tag }) => tag === 'td');
  const labels = [cell === NO_NODE ? '' : (columnOf(tokens, cell) ?? ''), textBefore(tokens, start, scope)];
  return labels
    .map((label) => label.replace(/(?<![\s:：])[\s:：]+$/, '').trim())
    .filter((label) => /\p{L}/u.test(label) && label.length <= MAX_LABEL_LENGTH);
}

function textBefore(tokens: Tokens, start: number, scope: Range): string {
  for (let index = start - 1; index >= Math.max(scope.start, start - LABEL_REACH); index--) {
    if (!tokens.isText(index)) continue;
    const text = tokens.page.nodes[tokens.nodes[index]].text.slice(0, tokens.ends[index]);
    if (/[\p{L}\p{N}]/u.test(text)) return text;
  }
  return '';
}

/** Whether a value begins or ends in the middle of a text. */
export function isPartial(tokens: Tokens, range: Range): boolean {
  const { start, end } = trimmed(tokens, range);
  return tokens.isText(start - 1) || tokens.isText(end);
}

export function isHidden(tokens: Tokens, range: Range): boolean {
  return tokens.concealed[tokens.nodes[trimmed(tokens, range).start]] === 1;
}
