// What a page's own `style` elements hide, worked out with no browser. Only `display` and `visibility` are followed.

import { append } from '../core/iterables.ts';
import type { NodeId, Page } from '../core/page/page.ts';
import { classesOf } from '../core/page/tree.ts';
import { selectorTest } from '../core/wrappers/rules/css.ts';

/** Media queries are answered for a common laptop's window, as `--render` has it. */
const WIDTH = 1366;
const PIXELS_PER_EM = 16;
/** A page that hides more than this share of its text in one element does so only until its scripts have run. */
const MAX_HIDDEN_SHARE = 0.5;
/** Bounds the matching on a page with very many rules for very many elements. */
const MAX_TESTS = 300_000;

interface Declaration {
  selector: string;
  property: 'display' | 'visibility';
  hides: boolean;
  /** Importance, specificity and order in one number. */
  rank: number;
}

const DECLARATION = /(?:^|[;\s])(display|visibility)\s*:\s*([\w-]+)\s*(!important)?/g;
const NAMES = /[.#](?:[\w-]|\\.)+/g;
/** States that a page at rest is not in, and boxes that are not elements. */
const NOT_AT_REST = /::|:(?:before|after|hover|focus|active|visited|target|checked|-)/;
const IMPORTANT = 1e12;

/** Marks as hidden what the sheets hide. */
export function applyStylesheets(page: Page, sheets: readonly string[]): void {
  if (!sheets.some((sheet) => /display\s*:\s*none|visibility\s*:\s*hidden/.test(sheet))) return;
  const named = elementsByName(page);
  const declarations = sheets
    .flatMap(blocksIn)
    .flatMap((block, order) => declarationsIn(block, order, named));
  const hiding = winners(
    page,
    declarations.filter(({ hides }) => hides),
    named,
  );
  if (hiding.size === 0) return;
  const showing = winners(
    page,
    declarations.filter(({ hides }) => !hides),
    named,
    hiding,
  );
  const lengthOf = (id: NodeId): number => {
    let length = 0;
    for (let inner = id; inner < page.nodes[id].end; inner++)
      if (!page.nodes[inner].hidden) length += page.nodes[inner].text.length;
    return length;
  };
  const limit = MAX_HIDDEN_SHARE * lengthOf(0);
  for (const [id, ranks] of [...hiding].toSorted(([a], [b]) => a - b)) {
    const { attributes, hidden, end } = page.nodes[id];
    const isHidden = (['display', 'visibility'] as const).some(
      (property) =>
        ranks[property] >
        Math.max(showing.get(id)?.[property] ?? 0, attributes.style?.includes(property) ? IMPORTANT : 0),
    );
    if (isHidden && !hidden && lengthOf(id) <= limit)
      for (let inner = id; inner < end; inner++) page.nodes[inner].hidden = true;
  }
}

/** By `.class` and `#id`, and the shown ones by tag. */
function elementsByName({ nodes }: Page): Map<string, NodeId[]> {
  const named = new Map<string, NodeId[]>();
  for (let id = 0; id < nodes.length; id++) {
    const node = nodes[id];
    if (node.text || node.hidden) continue;
    append(named, node.tag, id);
    if (node.attributes.id) append(named, `#${node.attributes.id}`, id);
    for (const name of classesOf(node)) append(named, `.${name}`, id);
  }
  return named;
}

/** The selectors and declarations of each rule that applies on a wide screen, and speaks of showing at all. */
function blocksIn(sheet: string): [selectors: string, body: string][] {
  const blocks: [string, string][] = [];
  const text = sheet.replace(/\/\*[^]*?(?:\*\/|$)/g, '');
  const marks = /[{}]|display|visibility/g;
  const open: { head: string; applies: boolean }[] = [];
  let [from, speaksOfShowing] = [0, false];
  while (marks.test(text)) {
    const at = marks.lastIndex - 1;
    if (text[at] === '{') {
      const outer = open.at(-1);
      const before = text.slice(from, at);
      const head = before.slice(before.lastIndexOf(';') + 1).trim();
      open.push({
        head,
        applies: (!outer || (outer.applies && outer.head[0] === '@')) && (head[0] !== '@' || holds(head)),
      });
    } else if (text[at] === '}') {
      const rule = open.pop();
      if (rule?.applies && speaksOfShowing) blocks.push([rule.head, text.slice(from, at)]);
    }
    speaksOfShowing = text[at] === 'y';
    if (!speaksOfShowing) from = at + 1;
  }
  return blocks;
}

function holds(atRule: string): boolean {
  if (!atRule.startsWith('@media')) return /^@(?:layer|supports(?! not))/.test(atRule);
  return atRule.split(',').some((query) => {
    const bounds = [...query.matchAll(/(min|max)-(?:device-)?width\s*:\s*([\d.]+)(r?em)?/g)];
    const isWithin = bounds.every(
      ([, side, size, unit]) => (side === 'min') === Number(size) * (unit ? PIXELS_PER_EM : 1) <= WIDTH,
    );
    return isWithin && !/print|\bnot\b|portrait/.test(query) && bounds.length === query.split('(').length - 1;
  });
}

function declarationsIn(
  [selectors, body]: [string, string],
  order: number,
  named: ReadonlyMap<string, NodeId[]>,
): Declaration[] {
  return selectors.split(/,(?![^(]{0,200}\))/).flatMap((selector) => {
    const names = selector.replace(/\([^)]*\)|\[[^\]]*\]/g, '').match(NAMES) ?? [];
    if (!names.every((name) => named.has(name.replaceAll('\\', ''))) || NOT_AT_REST.test(selector)) return [];
    const count = (pattern: RegExp): number => selector.match(pattern)?.length ?? 0;
    const specificity = 400 * count(/#/g) + 20 * count(/[.[]|:(?!not)/g) + count(/(?:^|[\s>+~])[a-z]/g);
    return [...body.matchAll(DECLARATION)].map(([, property, value, important]) => ({
      selector: selector.trim(),
      property: property === 'display' ? property : 'visibility',
      hides: value === 'none' || value === 'hidden',
      rank: (important ? 2 * IMPORTANT : 1) + specificity * 1e6 + order,
    }));
  });
}

type Ranks = Map<NodeId, Record<Declaration['property'], number>>;

/** For each element, or each of `among`, the highest rank of the declarations that match it. */
function winners(
  page: Page,
  declarations: readonly Declaration[],
  named: ReadonlyMap<string, NodeId[]>,
  among?: Ranks,
): Ranks {
  const ranks: Ranks = new Map();
  let budget = MAX_TESTS;
  for (const { selector, property, rank } of declarations) {
    const subject =
      selector
        .replace(/\([^)]*\)|\[[^\]]*\]/g, '')
        .split(/[\s>+~]+/)
        .at(-1) ?? '';
    const key =
      subject.match(NAMES)?.[0].replaceAll('\\', '') ?? /^[\w-]*/.exec(subject)?.[0].toLowerCase() ?? '';
    const candidates = named.get(key) ?? [];
    if ((budget -= candidates.length) < 0) break;
    const ids = among ? candidates.filter((id) => among.has(id)) : candidates;
    for (const id of selector === key || ids.length === 0 ? ids : matching(page, selector, ids)) {
      const own = ranks.get(id) ?? { display: 0, visibility: 0 };
      own[property] = Math.max(own[property], rank);
      ranks.set(id, own);
    }
  }
  return ranks;
}

/** A selector that cannot be read matches nothing, as in a browser. */
function matching(page: Page, selector: string, ids: readonly NodeId[]): NodeId[] {
  try {
    return ids.filter(selectorTest(page, selector, 0));
  } catch {
    return [];
  }
}
