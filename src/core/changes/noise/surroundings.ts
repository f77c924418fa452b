// What kind of place a line is in: the content, the site's frame, or a widget that comes and goes.
import { hashText } from '../../hash.ts';
import { countBelow } from '../../iterables.ts';
import { NO_NODE, type NodeId, type PageNode } from '../../page/page.ts';
import { HEADING_TAGS } from '../../page/tags.ts';
import { firstClassOf } from '../../page/tree.ts';
import type { NoiseReason } from '../change.ts';
import { isLine, type Line, type Outline, type OutlinePart } from '../../page/outline.ts';
import { isMoment } from './volatile.ts';

const Place = { menu: 1, footer: 2, header: 4, aside: 8, widget: 16, promotion: 32, content: 64 } as const;

const TAGS = new Map<string, number>(
  Object.entries({
    nav: Place.menu,
    navigation: Place.menu,
    menubar: Place.menu,
    footer: Place.footer,
    contentinfo: Place.footer,
    header: Place.header,
    banner: Place.header,
    aside: Place.aside,
    complementary: Place.aside,
    dialog: Place.widget,
    alertdialog: Place.widget,
    main: Place.content,
    article: Place.content,
  }),
);

const NAMES: readonly (readonly [RegExp, number])[] = [
  [
    /\b(?:nav|navbar|navigation|(?:main|top|mega|sub|site|primary|dropdown|nav) ?menu|(?:bread)?crumbs?)\b/,
    Place.menu,
  ],
  [/footer|\bfoot\b/, Place.footer],
  [/\b(?:header|masthead|top ?bar)\b/, Place.header],
  [/side ?bar/, Place.aside],
  [
    /\b(?:related|recommend\w*|trending|popular|promo\w*|advert\w*|ads?|sponsor\w*|newsletter)\b/,
    Place.promotion,
  ],
  [
    /cookie|consent|gdpr|\bcmp\b|didomi|onetrust|\b(?:modal|pop ?up|pop ?over|toast|chat|share|sharing|social|captcha)\b|twitter|tweet|translate|\bgoog\b|mapbox|leaflet|attribution/,
    Place.widget,
  ],
];

/** A wrapper of the whole page may be called `has-sidebar`, so a name counts only on less of the text than this. */
const MAX_MARGINAL_SHARE = 0.5;

/** So much of the text may come before a site's header, or after its footer: banners, dialogs, a second menu. */
const MAX_EDGE_SHARE = 0.35;

/** As the last words of a long page, this is the site's own build and not its subject. */
const BUILD = /^(?:version|build|v)\W{0,2}\d+\.\d+\.\d\S*$/i;
const MIN_LONG_PAGE_LINES = 40;

const CONSENT =
  /\b(?:we|site|website|wir|nous|utilizamos|usamos|utilizziamo|wij)\b.{0,80}\bcookie|\b(?:accept|reject|allow) (?:all|cookies)\b|alle akzeptieren|tout accepter/i;
const EMBEDDED = /^(?:tweets by|powered by|select language)\b/i;

/** A consent banner is a few lines; a page about cookies is many. */
const MAX_BANNER_LINES = 8;

export class Surroundings {
  private readonly places = new Map<NodeId, number>();
  /** The length of the text before each line, and each line's first node. */
  private readonly lengths = [0];
  private readonly starts: NodeId[];
  private readonly hasMain: boolean;

  constructor(private readonly outline: Outline) {
    for (const { text } of outline.lines)
      this.lengths.push(this.lengths[this.lengths.length - 1] + text.length);
    this.starts = outline.lines.map(({ nodes }) => nodes[0]);
    this.hasMain = outline.page.nodes.some(
      ({ tag, attributes }) => tag === 'main' || attributes.role === 'main',
    );
  }

  /** Why a change to a line would not matter, going by where it is. */
  reasonAt(line: Line): NoiseReason | undefined {
    const place = this.placeOf(this.outline.page.nodes[line.nodes[0]].parent);
    const isOutside = !(place & Place.content);
    const isLink = line.links.length > 0;
    if (place & Place.widget || EMBEDDED.test(line.text) || this.isInBanner(line.part)) return 'widget';
    if (place & Place.menu || (place & Place.footer && isOutside)) return 'frame';
    const { length } = this.outline.lines;
    if (BUILD.test(line.text) && length >= MIN_LONG_PAGE_LINES && line.part.first >= length * 0.95)
      return 'frame';
    // A price or a notice may stand in a header or a sidebar; their links and clocks are the frame.
    if (place & Place.header && isOutside && (isLink || isMoment(line.text))) return 'frame';
    if (place & Place.promotion || (place & Place.aside && isOutside && this.hasMain && isLink))
      return 'rotation';
    return undefined;
  }

  private isInBanner(part: OutlinePart): boolean {
    let block = part;
    while (block.parent && block.parent.end - block.parent.first <= MAX_BANNER_LINES) block = block.parent;
    const lines = this.outline.lines.slice(block.first, block.end);
    const isAtEdge =
      !(this.placeOf(block.element) & Place.content) &&
      (block.first === 0 || block.end === this.outline.lines.length || this.hasMain);
    return isAtEdge && block !== this.outline.root && lines.some(({ text }) => CONSENT.test(text));
  }

  /** Goes up to the nearest ancestor that is known, and then down again. */
  private placeOf(element: NodeId): number {
    const { nodes } = this.outline.page;
    const chain: NodeId[] = [];
    for (let id = element; id !== NO_NODE && !this.places.has(id); id = nodes[id].parent) chain.push(id);
    for (const id of chain.toReversed()) {
      const above = this.places.get(nodes[id].parent) ?? 0;
      const own = this.wherePlausible(id, ownPlace(nodes[id]));
      const isMarginal = own !== 0 && own !== Place.content && this.shareOf(id) <= MAX_MARGINAL_SHARE;
      const isContent = own === Place.content && !(above & (Place.footer | Place.menu));
      this.places.set(id, above | (isMarginal || isContent ? own : 0));
    }
    return this.places.get(element) ?? 0;
  }

  /** Cards and tables have headers and footers too. The site's own come before and after nearly all its text. */
  private wherePlausible(id: NodeId, place: number): number {
    if (!(place & (Place.header | Place.footer))) return place;
    const { lines, page } = this.outline;
    const [first, end] = this.linesIn(id);
    const { tag } = page.nodes[id];
    const isInner =
      HEADING_TAGS.has(tag) ||
      tag === 'tfoot' ||
      tag === 'thead' ||
      (first < end && isInRecord(this.outline, lines[first].part, id));
    const share = (from: number, to: number): number =>
      (this.lengths[to] - this.lengths[from]) / (this.lengths[lines.length] || 1);
    return (
      place &
      ~(isInner || share(0, first) > MAX_EDGE_SHARE ? Place.header : 0) &
      ~(isInner || share(end, lines.length) > MAX_EDGE_SHARE ? Place.footer : 0)
    );
  }

  /** Of the page's text. On a small page a footer or a menu may well be most of it, so their tags are believed. */
  private shareOf(id: NodeId): number {
    const [first, end] = this.linesIn(id);
    const isDeclared = ['nav', 'footer', 'dialog'].includes(this.outline.page.nodes[id].tag);
    return isDeclared
      ? 0
      : (this.lengths[end] - this.lengths[first]) / (this.lengths[this.outline.lines.length] || 1);
  }

  private linesIn(id: NodeId): [first: number, end: number] {
    return [countBelow(this.starts, id), countBelow(this.starts, this.outline.page.nodes[id].end)];
  }
}

function ownPlace({ tag, attributes }: PageNode): number {
  const declared = TAGS.get(attributes.role ?? '') ?? TAGS.get(tag) ?? 0;
  if (declared === Place.content || tag === 'body' || tag === 'html') return declared;
  const names = `${attributes.class ?? ''} ${attributes.id ?? ''}`
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(
      /(?<!\S)\S*(?:card|item|product|table|panel|post|row)[-_ ]+(?:footer|header)|\b(?:has|with|no)-\S+/gi,
      '',
    )
    .replace(/[-_]/g, ' ')
    .toLowerCase();
  return NAMES.reduce((bits, [pattern, bit]) => (pattern.test(names) ? bits | bit : bits), declared);
}

/** Whether a part lies in one of several blocks that are built alike: a row, a card. With `above`, only blocks around that node count. */
export function isInRecord({ page }: Outline, part: OutlinePart, above = Infinity): boolean {
  const kindOf = ({ wrapper }: OutlinePart): string =>
    `${page.nodes[wrapper]?.tag} ${page.nodes[wrapper] && firstClassOf(page.nodes[wrapper])}`;
  for (let each = part.parent; each?.parent; each = each.parent) {
    const own = each;
    if (own.wrapper >= above) continue;
    const twins = each.parent.children
      .slice(0, MAX_BANNER_LINES)
      .filter((other) => other !== own && !isLine(other) && kindOf(other) === kindOf(own));
    if (twins.length > (kindOf(own) === 'div ' ? 1 : 0)) return true;
  }
  return false;
}

/** A name for a line's place that lasts from version to version. In a list, it names that field of every record. */
export function spotOf({ page }: Outline, { part, text }: Line): string {
  const { nodes } = page;
  const names: string[] = [];
  for (let id = part.element; id !== NO_NODE && names.length < 6; id = nodes[id].parent) {
    names.push(
      `${nodes[id].tag}.${firstClassOf(nodes[id])}#${nodes[id].attributes.id?.replace(/\d.*/, '') ?? ''}`,
    );
  }
  const isCell = nodes[part.wrapper]?.tag === 'td';
  // A plain paragraph is like every other, so it is known by how it begins.
  const isPlain =
    (names[0]?.endsWith('.#') && names[1]?.endsWith('.#') !== false) ||
    (nodes[part.element]?.tag === 'p' && names[0].endsWith('.#'));
  const own = isCell
    ? String(part.parent?.children.indexOf(part))
    : isPlain
      ? text.replace(/\d+/g, '').split(/\s+/).slice(0, 2).join(' ')
      : '';
  return (hashText(`${names.join()} ${own}`) >>> 0).toString(36);
}
