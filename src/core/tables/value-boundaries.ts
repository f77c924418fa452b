// Decides where one value ends and the next begins, and so when a slot is a single column, however much markup is in it.
import { shareOf, sampleEvenly, sumOf, tally } from '../iterables.ts';
import { type Page, TEXT } from '../page/page.ts';
import { BLOCK_TAGS, FORMATTING_TAGS, HEADING_TAGS, wordSet } from '../page/tags.ts';
import { textOf } from '../page/text.ts';
import { findShown, isText } from '../page/tree.ts';
import { type DecimalMark, isPrice, readAmount } from '../values/amounts.ts';
import { GROUP, hasWords, type RecordPart } from './parts.ts';

/** How a slot's parts are built is judged on this many of them. */
export const SAMPLE_SIZE = 60;

/** A trait of this share of the records belongs to their template. */
export const TEMPLATE_SHARE = 0.7;

/** Running text is at least this much of a part that is one passage. */
const PASSAGE_SHARE = 0.6;

/** A part with more children is a list or a passage of its own, and would only make a heap of columns. */
const MAX_CHILDREN = 64;

/** A price has at most a currency sign, the units, the decimal mark and the cents. */
export const MAX_PRICE_PIECES = 4;

const PASSAGE_TAGS = wordSet('p blockquote pre ul ol');
/** Inline elements that are a value of their own. Any other, even an invented one, only styles its words. */
const MEANINGFUL_TAGS = wordSet('a button cite data del img ins label meter output s strike time');
const HIGHLIGHT = /high|match|hit|search|query|keyword|term|^hl$|bold/i;

export function isOneValue(page: Page, all: readonly RecordPart[], isRecord: boolean): boolean {
  const parts = sampleEvenly(
    all.filter(({ texts }) => texts > 0),
    SAMPLE_SIZE,
  );
  if (parts.every(({ texts }) => texts === 1)) return true;
  if (all.some(({ children }) => children.length > MAX_CHILDREN)) return true;
  const compound = parts.filter(({ texts }) => texts > 1);
  if (compound.every((part) => isSplitPrice(page, part))) return true;
  if (shareOf(parts, ({ children }) => children.some((child) => child.caption !== '')) >= TEMPLATE_SHARE)
    return false;
  const isTitle = parts.every(({ tag }) => tag === 'a' || HEADING_TAGS.has(tag));
  if (
    compound.every(isPhrase) &&
    (isTitle || variesInForm(parts) || compound.length < parts.length || endsInUnit(parts))
  )
    return true;
  return isPassage(parts, isRecord);
}

/** Tests for a price in pieces, as in `$3<sup>99</sup>`. */
export function isSplitPrice(page: Page, part: RecordPart): boolean {
  return part.texts <= MAX_PRICE_PIECES && isPrice(readAmount(textOfValue(page, part, '.'), '.'));
}

/** Tests for words with nothing but emphasis among them. */
function isPhrase({ children }: RecordPart): boolean {
  return (
    children.every((child) => child.texts === 0 || isPlainText(child)) &&
    children.some((child) => child.tag === TEXT || child.texts > 1 || FORMATTING_TAGS.has(child.tag))
  );
}

/** Tests for bare text, or emphasis such as a search engine puts on the words that were searched for. */
export function isPlainText(part: RecordPart): boolean {
  const { tag, names } = part;
  if (tag === TEXT) return true;
  const isEmphasis =
    names.length > 0 ? names.some((name) => HIGHLIGHT.test(name)) : !MEANINGFUL_TAGS.has(tag);
  return isEmphasis && !BLOCK_TAGS.has(tag) && isPhrase(part);
}

function variesInForm(parts: readonly RecordPart[]): boolean {
  const forms = tally(parts.map(({ children }) => children.map(({ tag }) => tag).join()));
  return Math.max(...forms.values()) < parts.length * (1 - (1 - TEMPLATE_SHARE) / 2);
}

/** Tests for a number and its unit, as in `<b>440</b> points`. */
function endsInUnit(parts: readonly RecordPart[]): boolean {
  return (
    shareOf(
      parts,
      ({ texts, children }) =>
        texts === 2 && children[0].pattern === '=#' && children[1]?.pattern.startsWith('='),
    ) >= TEMPLATE_SHARE
  );
}

/** Tests for free text, such as a comment, whose paragraphs, links and quotations differ from record to record. */
function isPassage(parts: readonly RecordPart[], isRecord: boolean): boolean {
  const isRunning = ({ tag, names, pattern }: RecordPart): boolean =>
    tag === TEXT ? !pattern.startsWith('=') : !isRecord && names.length === 0 && PASSAGE_TAGS.has(tag);
  const runningShare = (part: RecordPart): number =>
    sumOf(part.children.filter(isRunning), ({ characters }) => characters) / (part.characters || 1);
  if (sumOf(parts, runningShare) < parts.length * PASSAGE_SHARE || !variesInForm(parts)) return false;
  const fixtures = tally(
    parts.flatMap(({ children }) => [
      ...new Set(
        children
          .filter((child) => child.texts > 0 && child.tag !== TEXT && !isRunning(child))
          .map(({ kind }) => kind),
      ),
    ]),
  );
  if ([...fixtures.values()].some((count) => count >= parts.length * TEMPLATE_SHARE && count > 1))
    return false;
  return parts.some(({ children }) =>
    children.some(({ pattern, texts }) => pattern === 'sentence' || texts > 1),
  );
}

/** Returns a part's text as a cell: repeats are listed with commas, and cents in markup of their own get their mark. */
export function textOfValue(page: Page, part: RecordPart, mark: DecimalMark): string {
  if (
    part.tag === GROUP &&
    part.kind.endsWith('+') &&
    part.children.every(({ tag, texts }) => tag !== TEXT && texts <= 1)
  ) {
    return part.children
      .map((child) => textOf(page, child))
      .filter(hasWords)
      .join(', ')
      .replaceAll(/([,;]),/g, '$1');
  }
  if (part.texts > 1 && part.texts <= MAX_PRICE_PIECES) {
    const pieces = findShown(page, part, isText).map((id) => page.nodes[id].text);
    const cents = pieces.findLastIndex(
      (piece, index) => /^ ?\d\d(?: ?\D{1,3})?$/.test(piece) && /\d$/.test(pieces[index - 1] ?? ''),
    );
    const units = pieces.slice(0, Math.max(0, cents)).join('').trim();
    const groupedWith = /\d([.,])\d{3}$/.exec(units)?.[1];
    const price =
      units + (groupedWith ? (groupedWith === '.' ? ',' : '.') : mark) + pieces.slice(cents).join('').trim();
    if (cents > 0 && isPrice(readAmount(price, mark))) return price;
    const joined = pieces
      .join('')
      .trim()
      .replace(/(?<=\d[.,]) | (?=[.,]\d)/, '');
    if (isPrice(readAmount(joined, mark))) return joined;
  }
  return textOf(page, part, '\n');
}
