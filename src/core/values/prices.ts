// Finds the price that a page or a part of it is asking now.
import { classifyBoilerplate, isInRecord } from '../page/boilerplate.ts';
import { type Line, type Outline, getOutline } from '../page/outline.ts';
import { maxBy } from '../iterables.ts';
import { NO_NODE, type NodeId, type Page, type PageNode, type Span } from '../page/page.ts';
import { closest, commonAncestor, spanOf } from '../page/tree.ts';
import { type DecimalMark, isPrice, detectPageDecimalMark, findAmounts } from './amounts.ts';

export interface WrittenAmount {
  value: number;
  /** This is the amount as the page wrote it. */
  text: string;
}

const FORMER =
  /(?:^|[\s_-])(?:old|was|strike\w*|struck|crossed|original|regular|list|compare|before|rrp|msrp)(?:$|[\s_-])|line-through/i;

/** After these words, an amount is not what the buyer pays. */
const NOT_THE_PRICE =
  /(?:\b(?:was|save|saving|rrp|msrp|list price|shipping|delivery|over|statt|uvp|versand|au lieu de|antes)\W{0,3})$/i;

/** The longest of those words, with its punctuation, fits in this many characters. */
const CUE_REACH = 20;

/** A longer line that holds an amount is prose. */
const MAX_PRICE_LINE = 80;

function isStruckOut({ tag, attributes }: PageNode): boolean {
  const names = (attributes.class ?? '').replace(/([a-z])([A-Z])/g, '$1 $2');
  return (
    tag === 'del' ||
    tag === 's' ||
    tag === 'strike' ||
    (attributes.style ?? '').includes('line-through') ||
    (/price|amount|strike|line-through|^(?:old|was)$/i.test(names) && FORMER.test(names))
  );
}

/** Returns the first price in a text, else its first number. */
export function findAmountInText(
  text: string,
  mark: DecimalMark,
  mustBePrice = false,
): WrittenAmount | undefined {
  const found = findAmounts(text, mark).filter(
    ({ start }) => !NOT_THE_PRICE.test(text.slice(Math.max(0, start - CUE_REACH), start)),
  );
  const best = found.find(isPrice) ?? (mustBePrice ? undefined : found[0]);
  return best && { value: best.value, text: best.text };
}

/** Returns a line's text without what is struck out, and with a mark before raised cents. */
function readUnstruckText(page: Page, { nodes, part }: Line, mark: DecimalMark): string {
  const isCurrent = (id: NodeId): boolean => {
    const struck = closest(page, id, isStruckOut);
    return struck === NO_NODE || struck < part.wrapper;
  };
  return nodes
    .filter(isCurrent)
    .map((id) => page.nodes[id].text)
    .reduce(
      (text, next) =>
        text + (!/\d$/.test(text) || !/^\d/.test(next) ? '' : /^\d\d$/.test(next) ? mark : ' · ') + next,
      '',
    );
}

/** Returns the first price in a part that the user picked, else its first number. */
export function findAmountInOutline({ page, lines }: Outline): WrittenAmount | undefined {
  const mark = detectPageDecimalMark(page) ?? '.';
  return findAmountInText(lines.map((line) => readUnstruckText(page, line, mark)).join(' · '), mark);
}

/** Returns the price of the one thing that a page is about. Those in lists, menus and promotions are of other things. */
export function findMainPrice(page: Page): (WrittenAmount & { at: Span }) | undefined {
  const outline = getOutline(page);
  const mark = detectPageDecimalMark(page) ?? '.';
  const headline = Math.max(
    0,
    outline.lines.findIndex(({ part }) => page.nodes[part.element]?.tag === 'h1'),
  );
  const prices = outline.lines.flatMap((line, index) => {
    const figure =
      line.text.length <= MAX_PRICE_LINE && /\d/.test(line.text)
        ? findAmountInText(readUnstruckText(page, line, mark), mark, true)
        : undefined;
    if (!figure || isInRecord(outline, line.part) || classifyBoilerplate(outline, line)) return [];
    const named = line.nodes.map((id) =>
      closest(page, id, ({ attributes }) =>
        /price/i.test(`${attributes.class} ${attributes.id} ${attributes.itemprop}`),
      ),
    );
    const worth =
      (named.some((id) => id !== NO_NODE) ? 2 : 0) +
      figure.text.length / line.text.length -
      Math.log2(2 + Math.abs(index - headline)) / 2 -
      (index < headline ? 1 : 0);
    const element = commonAncestor(page, page.nodes[line.nodes[0]].parent, line.nodes[line.nodes.length - 1]);
    // The span is the whole line, where it has an element to itself, so that a sale price added beside it is seen.
    return [
      {
        ...figure,
        worth,
        at: spanOf(page, line.part.wrapper <= line.part.element ? line.part.element : element),
      },
    ];
  });
  return maxBy(prices, ({ worth }) => worth);
}
