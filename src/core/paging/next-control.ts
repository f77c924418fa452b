// Finds the way to a listing's next page. Each control is scored on many weak signs, since any one can mislead.

import { targetOf } from '../changes/addresses.ts';
import { countBelow, maxBy } from '../iterables.ts';
import { isWebAddress, siteOfUrl } from '../page/addresses.ts';
import { NO_NODE, type NodeId, type Page, type PageNode, type Span } from '../page/page.ts';
import { contains, findShown, indexOfSpanAt, isText, spanOf } from '../page/tree.ts';
import { extentOf } from '../regions/region.ts';
import { type Control, controlAt, type ControlDescription, controlsOn, markedControl } from './controls.ts';
import { type Numbering, numberingOn, stepBetween } from './numbering.ts';
import { type Saying, sayingOf } from './wording.ts';

export interface NextPageControl {
  /** `more` adds records to the page, where the others replace it. */
  kind: 'link' | 'button' | 'more';
  at: NodeId;
  label: string;
  /** Empty if the control has to be clicked. */
  url: string;
  /** Where the page after the next is, in case the next one fails. */
  afterNext?: string;
  /** How many pages the pager shows, from this one on; 0 if it does not. */
  pagesLeft: number;
}

/** One strong sign, or two weak ones. */
const MIN_SCORE = 4;
const BY_SAYING: Record<NonNullable<Saying>, number> = {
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
/** How far up a pager's or a carousel's own name is looked for. */
const NAMED_LEVELS = 4;
const PAGER = /pagina|pager|paging|page[-_ ]?(?:nav|link|num|list|s\b)|nav-links|seiten/i;
const OTHER_WIDGET = /carousel|slick|swiper|owl-|slide|gallery|lightbox|calendar|datepicker|player|wizard/i;

/** `records` are the list's, and `mark` is a control that the user has pointed at. */
export function findNextPageControl(
  page: Page,
  records: readonly Span[],
  mark?: ControlDescription,
): NextPageControl | undefined {
  const controls = controlsOn(page).filter(({ id }) => indexOfSpanAt(records, id) < 0);
  const numbering = numberingOn(page, controls, records);
  const { afterNext, pagesLeft } = numbering;
  // A number that the user pointed at stands for whichever is next.
  const best =
    mark && !/^\W*0\W*$/.test(mark.label)
      ? markedControl(page, mark)
      : bestAmong(page, records, controls, numbering);
  if (!best || best.isDisabled) return undefined;
  const kind = best.url
    ? 'link'
    : best.labels.some((label) => sayingOf(label) === 'more') || /more/i.test(best.names)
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

function bestAmong(
  page: Page,
  records: readonly Span[],
  controls: readonly Control[],
  numbering: Numbering,
): Control | undefined {
  const declared = page.nodes
    .flatMap((node, id) => (node.tag === 'link' && isNext(node) ? [controlAt(page, id)] : []))
    .filter(({ url }) => url);
  const following = [...numbering.following];
  const texts = findShown(page, spanOf(page, 0), isText);
  const scoreOf = (control: Control): number => {
    const own = ownScore(page, control, numbering);
    if (own <= 0 || control.isDisabled) return 0;
    const agreement =
      control.url && following.some(({ url }) => url) && !numbering.following.has(control)
        ? following.some(({ url }) => targetOf(url) === targetOf(control.url))
          ? 3
          : -2
        : 0;
    return (
      own +
      agreement +
      addressScore(page, control) +
      placeScore(page, control, numbering) +
      nearness(texts, records, control.id)
    );
  };
  const best = maxBy(
    controls.map((control) => ({ control, score: scoreOf(control) })),
    ({ score }) => score,
  );
  const shown = best && best.score >= MIN_SCORE ? best.control : undefined;
  // An address is worth more than a button, since it needs no browser and can be come back to.
  return shown?.url ? shown : (declared.find((link) => addressScore(page, link) >= 0) ?? shown);
}

function isNext({ attributes }: PageNode): boolean {
  return /(?:^|\s)next(?:\s|$)/i.test(attributes.rel ?? '');
}

/** What the control says of itself. */
function ownScore(page: Page, control: Control, { following }: Numbering): number {
  const sayings = control.labels.map(sayingOf).flatMap((saying) => saying ?? []);
  const said = sayings.includes('back')
    ? BY_SAYING.back
    : Math.max(...sayings.map((saying) => BY_SAYING[saying]), sayings.length > 0 ? -Infinity : 0);
  const { names, labels, url } = control;
  const named =
    /prev(?!ent)|[\s_-](?:last|first)[-_]?page|page[-_]*(?:last|first)/i.test(names) && !/next/i.test(names)
      ? -3
      : /next|load-?_?more/i.test(names)
        ? 2.5
        : /(?:chevron|arrow|angle|caret)[-_]*right/i.test(names)
          ? 1
          : 0;
  // "Next thread" and "Next month" lead to other things, and a bare "More" most often to a menu.
  const isOther = said === 0 && /\p{L}{4}/u.test(labels[0] ?? '') && !following.has(control);
  const isVague =
    /^\W*more\W*$/i.test(labels[0] ?? '') ||
    (sayings.includes('more') && url !== '' && stepBetween(page.url, url) === undefined);
  const isOnePageOn =
    following.size === 0 &&
    !sayings.includes('back') &&
    url !== '' &&
    stepBetween(page.url, url) === 1 &&
    PAGER.test(names);
  return (
    said +
    named +
    (isOnePageOn ? 1.5 : 0) +
    (isNext(page.nodes[control.id]) ? 4 : 0) +
    (following.has(control) ? 3.5 : 0) -
    (isOther ? 2 : 0) -
    (isVague ? 1.5 : 0)
  );
}

function addressScore(page: Page, { url }: Control): number {
  if (!url) return 0;
  if (isWebAddress(url) && isWebAddress(page.url) && siteOfUrl(url) !== siteOfUrl(page.url)) return -1;
  const step = stepBetween(page.url, url);
  return step === undefined || step === 0 ? 0 : step > 0 ? 1.5 : page.url ? -4 : 0;
}

function placeScore(page: Page, { id }: Control, { rows }: Numbering): number {
  const names: string[] = [];
  for (let above = id; above !== NO_NODE && names.length <= NAMED_LEVELS; above = page.nodes[above].parent) {
    const { attributes, tag } = page.nodes[above];
    if (tag !== 'body' && tag !== 'html')
      names.push(`${attributes.class} ${attributes.id} ${attributes['aria-label']}`);
  }
  if (names.some((name) => OTHER_WIDGET.test(name))) return -5;
  return names.some((name) => PAGER.test(name)) || rows.some((row) => contains(row, id)) ? 1.5 : 0;
}

function nearness(texts: readonly NodeId[], records: readonly Span[], id: NodeId): number {
  if (records.length === 0) return 0;
  const { start, end } = extentOf(records);
  if (id < start) return countBelow(texts, start) - countBelow(texts, id) > FAR_TEXTS ? -1.5 : 0;
  const between = countBelow(texts, id) - countBelow(texts, end);
  return id < end ? -1 : between <= NEAR_TEXTS ? 1.5 : between > FAR_TEXTS ? -1.5 : 0;
}
