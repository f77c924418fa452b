// What part of the page each node is in, by its ancestors' tags, roles and class names.
import { NO_NODE, type Page, type PageNode } from './page.ts';
import { STEPS_PER_YIELD, type Task } from '../task.ts';
import { Count, type Totals } from './totals.ts';

export const Area = {
  header: 1,
  menu: 2,
  footer: 4,
  aside: 8,
  filter: 16,
  main: 32,
  prose: 64,
  results: 128,
  discussion: 256,
} as const;

const PLACE_OF_TAG_OR_ROLE = new Map<string, number>([
  ['header', Area.header],
  ['banner', Area.header],
  ['nav', Area.menu],
  ['navigation', Area.menu],
  ['menubar', Area.menu],
  ['footer', Area.footer],
  ['contentinfo', Area.footer],
  ['aside', Area.aside],
  ['complementary', Area.aside],
  ['dialog', Area.aside],
  ['main', Area.main],
]);

const PLACE_OF_NAME: readonly (readonly [RegExp, number])[] = [
  [/header|masthead|top-?bar/, Area.header],
  [/nav|menu|breadcrumb|paginat|pager|dropdown|toolbar/, Area.menu],
  [/footer|\bfoot\b/, Area.footer],
  [
    /side-?bar|aside|related|recommend|similar|popular|trending|promo|carousel|slider|modal|cookie|share/,
    Area.aside,
  ],
  [/filter|facet|refine/, Area.filter],
  [/(?:article|entry|post|story)[-_]*(?:body|content|text)|prose|markdown/, Area.prose],
  [/result|listing|product|catalog|offer|search/, Area.results],
  [/comment|review|thread|topic|message|\bposts?\b/, Area.discussion],
];

const ANY_PLACE = new RegExp(PLACE_OF_NAME.map(([{ source }]) => source).join('|'));

/** Wrappers of the whole page carry names like `has-sidebar`, so an element with most of the text gives no such cue. */
const MAX_MARGINAL_SHARE = 0.6;
const MARGINAL = Area.header | Area.menu | Area.footer | Area.aside | Area.filter;

/** A smaller subtree is a value, whatever it is called, and reading names is dear. */
const MIN_PLACE_NODES = 4;

export interface Places {
  /** The places that each element itself declares, as bits. */
  own: Uint16Array;
  /** The same with its ancestors' added. */
  inherited: Uint16Array;
}

export function* findPlaces({ nodes }: Page, totals: Totals): Task<Places> {
  const own = new Uint16Array(nodes.length);
  const inherited = new Uint16Array(nodes.length);
  const pageText = totals.between(Count.characters, 0, nodes.length);
  const known = new Map<string, number>();
  for (let id = 0; id < nodes.length; id++) {
    if (id % STEPS_PER_YIELD === 0) yield;
    const node = nodes[id];
    if (node.hidden || node.parent === NO_NODE) continue;
    if (node.end - id >= MIN_PLACE_NODES && node.tag !== 'body') {
      const isMost = totals.between(Count.characters, id, node.end) > pageText * MAX_MARGINAL_SHARE;
      const named = placeOfName(node.attributes.class, known) | placeOfName(node.attributes.id, known);
      own[id] = declaredPlace(node) | (isMost ? named & ~MARGINAL : named);
    }
    inherited[id] = own[id] | inherited[node.parent];
  }
  return { own, inherited };
}

function declaredPlace({ tag, attributes }: PageNode): number {
  return PLACE_OF_TAG_OR_ROLE.get(attributes.role ?? '') ?? PLACE_OF_TAG_OR_ROLE.get(tag) ?? 0;
}

function placeOfName(name: string | undefined, known: Map<string, number>): number {
  if (!name) return 0;
  let place = known.get(name);
  if (place === undefined) {
    const lower = name.toLowerCase();
    place = 0;
    if (ANY_PLACE.test(lower)) for (const each of PLACE_OF_NAME) place |= each[0].test(lower) ? each[1] : 0;
    known.set(name, place);
  }
  return place;
}
