// Finds the control that leads to a listing's next page. Each control is scored on many weak signs, since any one can
// mislead.

import { normaliseLink } from '../changes/addresses.ts';
import { countBelow, maxBy } from '../iterables.ts';
import { isWebAddress, siteOfUrl } from '../page/addresses.ts';
import { NO_NODE, type NodeId, type Page, type PageNode, type Span } from '../page/page.ts';
import { contains, findShown, indexOfSpanAt, isText, spanOf } from '../page/tree.ts';
import { extentOf } from '../regions/region.ts';
import {
  type PageControl,
  readControl,
  type ControlDescription,
  findControls,
  findDescribedControl,
} from './controls.ts';
import { type Numbering, readNumbering, countPagesBetween } from './numbering.ts';
import { type LabelMeaning, classifyLabel } from './wording.ts';

export interface NextPageControl {
  /** `more` adds records to the page, where the others replace it. */
  kind: 'link' | 'button' | 'more';
  at: NodeId;
  label: string;
  /** This is empty if the control has to be clicked. */
  url: string;
  /** This is the address of the page after the next, in case the next one fails. */
  afterNext?: string;
  /** The pager shows this many pages from the current one on. It is 0 if the pager does not say. */
  pagesLeft: number;
}

/** This score takes one strong sign, or two weak ones. */
const MIN_SCORE = 4;
const SCORE_BY_MEANING: Record<NonNullable<LabelMeaning>, number> = {
  next: 4,
  more: 3,
  arrow: 2.5,
  'double arrow': 1.5,
  'left arrow': -2,
  back: -6,
};
/** With more texts than this between it and the list, a control is seldom the list's. */
const NEAR_TEXTS = 12;
const FAR_TEXTS = 80;
/** A pager's or a carousel's own name is looked for this many levels up. */
const NAMED_LEVELS = 4;
const PAGER = /pagina|pager|paging|page[-_ ]?(?:nav|link|num|list|s\b)|nav-links|seiten/i;
const OTHER_WIDGET = /carousel|slick|swiper|owl-|slide|gallery|lightbox|calendar|datepicker|player|wizard/i;

/** `records` are the list's, and `pickedControl` is a control that the user has pointed at. */
export function findNextPageControl(
  page: Page,
  records: readonly Span[],
  pickedControl?: ControlDescription,
): NextPageControl | undefined {
  const controls = findControls(page).filter(({ id }) => indexOfSpanAt(records, id) < 0);
  const numbering = readNumbering(page, controls, records);
  const { afterNext, pagesLeft } = numbering;
  // A number that the user pointed at stands for whichever is next.
  const best =
    pickedControl && !/^\W*0\W*$/.test(pickedControl.label)
      ? findDescribedControl(page, pickedControl)
      : chooseBestControl(page, records, controls, numbering);
  if (!best || best.isDisabled) return undefined;
  const kind = best.url
    ? 'link'
    : best.labels.some((label) => classifyLabel(label) === 'more') || /more/i.test(best.names)
      ? 'more'
      : 'button';
  return {
    kind,
    at: best.id,
    label: best.labels[0] ?? '',
    url: best.url,
    afterNext,
    pagesLeft: kind === 'more' ? 0 : pagesLeft,
  };
}

function chooseBestControl(
  page: Page,
  records: readonly Span[],
  controls: readonly PageControl[],
  numbering: Numbering,
): PageControl | undefined {
  const declared = page.nodes
    .flatMap((node, id) => (node.tag === 'link' && isNext(node) ? [readControl(page, id)] : []))
    .filter(({ url }) => url);
  const following = [...numbering.following];
  const texts = findShown(page, spanOf(page, 0), isText);
  const scoreOf = (control: PageControl): number => {
    const own = scoreLabels(page, control, numbering);
    if (own <= 0 || control.isDisabled) return 0;
    const agreement =
      control.url && following.some(({ url }) => url) && !numbering.following.has(control)
        ? following.some(({ url }) => normaliseLink(url) === normaliseLink(control.url))
          ? 3
          : -2
        : 0;
    return (
      own +
      agreement +
      scoreAddress(page, control) +
      scoreContainer(page, control, numbering) +
      scoreDistance(texts, records, control.id)
    );
  };
  const best = maxBy(
    controls.map((control) => ({ control, score: scoreOf(control) })),
    ({ score }) => score,
  );
  const shown = best && best.score >= MIN_SCORE ? best.control : undefined;
  // An address is worth more than a button, since it needs no browser and can be come back to.
  return shown?.url ? shown : (declared.find((link) => scoreAddress(page, link) >= 0) ?? shown);
}

function isNext({ attributes }: PageNode): boolean {
  return /(?:^|\s)next(?:\s|$)/i.test(attributes.rel ?? '');
}

/** Scores a control by its own labels and names. */
function scoreLabels(page: Page, control: PageControl, { following }: Numbering): number {
  const meanings = control.labels.map(classifyLabel).flatMap((meaning) => meaning ?? []);
  const labelScore = meanings.includes('back')
    ? SCORE_BY_MEANING.back
    : Math.max(...meanings.map((meaning) => SCORE_BY_MEANING[meaning]), meanings.length > 0 ? -Infinity : 0);
  const { names, labels, url } = control;
  const nameScore =
    /prev(?!ent)|[\s_-](?:last|first)[-_]?page|page[-_]*(?:last|first)/i.test(names) && !/next/i.test(names)
      ? -3
      : /next|load-?_?more/i.test(names)
        ? 2.5
        : /(?:chevron|arrow|angle|caret)[-_]*right/i.test(names)
          ? 1
          : 0;
  // "Next thread" and "Next month" lead to other things, and a bare "More" most often to a menu.
  const isOther = labelScore === 0 && /\p{L}{4}/u.test(labels[0] ?? '') && !following.has(control);
  const isVague =
    /^\W*more\W*$/i.test(labels[0] ?? '') ||
    (meanings.includes('more') && url !== '' && countPagesBetween(page.url, url) === undefined);
  const isOnePageOn =
    following.size === 0 &&
    !meanings.includes('back') &&
    url !== '' &&
    countPagesBetween(page.url, url) === 1 &&
    PAGER.test(names);
  return (
    labelScore +
    nameScore +
    (isOnePageOn ? 1.5 : 0) +
    (isNext(page.nodes[control.id]) ? 4 : 0) +
    (following.has(control) ? 3.5 : 0) -
    (isOther ? 2 : 0) -
    (isVague ? 1.5 : 0)
  );
}

function scoreAddress(page: Page, { url }: PageControl): number {
  if (!url) return 0;
  if (isWebAddress(url) && isWebAddress(page.url) && siteOfUrl(url) !== siteOfUrl(page.url)) return -1;
  const step = countPagesBetween(page.url, url);
  return step === undefined || step === 0 ? 0 : step > 0 ? 1.5 : page.url ? -4 : 0;
}

function scoreContainer(page: Page, { id }: PageControl, { rows }: Numbering): number {
  const names: string[] = [];
  for (let above = id; above !== NO_NODE && names.length <= NAMED_LEVELS; above = page.nodes[above].parent) {
    const { attributes, tag } = page.nodes[above];
    if (tag !== 'body' && tag !== 'html')
      names.push(`${attributes.class} ${attributes.id} ${attributes['aria-label']}`);
  }
  if (names.some((name) => OTHER_WIDGET.test(name))) return -5;
  return names.some((name) => PAGER.test(name)) || rows.some((row) => contains(row, id)) ? 1.5 : 0;
}

function scoreDistance(texts: readonly NodeId[], records: readonly Span[], id: NodeId): number {
  if (records.length === 0) return 0;
  const { start, end } = extentOf(records);
  if (id < start) return countBelow(texts, start) - countBelow(texts, id) > FAR_TEXTS ? -1.5 : 0;
  const between = countBelow(texts, id) - countBelow(texts, end);
  return id < end ? -1 : between <= NEAR_TEXTS ? 1.5 : between > FAR_TEXTS ? -1.5 : 0;
}
