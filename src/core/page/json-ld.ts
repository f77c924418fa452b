// What a page's JSON-LD says about the thing that the page is about.

import { remembered } from '../iterables.ts';
import type { Page } from './page.ts';
import { wordSet } from './tags.ts';
import { withoutControls } from './text.ts';

/** These describe the site or the way to the page, and not what is on it. */
const FRAME_TYPES = wordSet(`
  BreadcrumbList CollectionPage ImageObject ItemList ListItem SearchAction SearchResultsPage
  SiteNavigationElement WebPage WebSite WPFooter WPHeader`);

/** On most sites these are the publisher, so they count only where there is nothing else. */
const PUBLISHER_TYPES = wordSet('Corporation NewsMediaOrganization Organization Person');

/** As in `offers.seller.name`. What lies deeper is about something else. */
const MAX_DEPTH = 3;

type Entity = Record<string, unknown>;

export interface Facts {
  /** The schema.org type, or empty if the page has no entity. */
  type: string;
  /** By paths such as `offers.price`. An array's values are listed with commas. */
  values: ReadonlyMap<string, string>;
}

const known = new WeakMap<Page, Facts>();

export function factsOf(page: Page): Facts {
  return remembered(known, page, () => {
    const entities = page.jsonLd.flatMap(entitiesIn).filter((each) => !FRAME_TYPES.has(typeOf(each)));
    const worth = (each: Entity): number =>
      PUBLISHER_TYPES.has(typeOf(each)) ? 0 : Object.keys(each).length;
    const [main] = entities.toSorted((a, b) => worth(b) - worth(a));
    const lists = new Map<string, Set<string>>();
    if (main) gather(main, [], lists);
    const joined = (texts: string[]): string =>
      texts.join(texts.some((text) => text.includes(',')) ? '\n' : ', ');
    return {
      type: main ? typeOf(main) : '',
      values: new Map([...lists].map(([path, texts]) => [path, joined([...texts])])),
    };
  });
}

export function isPublisher({ type }: Facts): boolean {
  return PUBLISHER_TYPES.has(type);
}

function isEntity(value: unknown): value is Entity {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function typeOf(entity: Entity): string {
  const [type] = [entity['@type']].flat();
  return typeof type === 'string' ? type.replace(/^.*\//, '') : '';
}

function entitiesIn(script: string): Entity[] {
  try {
    // Sites leave raw line breaks in strings, which JSON forbids.
    const tops = [JSON.parse(script.replace(/\p{Cc}/gu, ' ')) as unknown].flat().filter(isEntity);
    return tops
      .flatMap((top) => [top, top['@graph'], top.mainEntity].flat())
      .filter(isEntity)
      .filter(typeOf);
  } catch {
    return [];
  }
}

function gather(entity: Entity, above: readonly string[], lists: Map<string, Set<string>>): void {
  for (const [key, given] of Object.entries(entity)) {
    const path = [...above, key];
    for (const value of key.startsWith('@') ? [] : [given].flat()) {
      if (isEntity(value) && path.length < MAX_DEPTH) gather(value, path, lists);
      const text = typeof value === 'string' || typeof value === 'number' ? plain(String(value)) : '';
      if (text) remembered(lists, path.join('.'), () => new Set<string>()).add(text);
    }
  }
}

const ENTITIES: Record<string, string | undefined> = {
  amp: '&',
  quot: '"',
  apos: "'",
  '#39': "'",
  '#039': "'",
  nbsp: ' ',
};

/** Descriptions often hold markup, and states are addresses such as `https://schema.org/InStock`. */
function plain(text: string): string {
  return withoutControls(text)
    .replace(/^https?:\/\/schema\.org\/|<\/?[a-z][^<>]*>/gi, ' ')
    .replace(/&(amp|quot|apos|#0?39|nbsp);/g, (_, name: string) => ENTITIES[name] ?? '')
    .replace(/\s+/g, ' ')
    .trim();
}
