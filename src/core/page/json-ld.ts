// Reads what a page's JSON-LD says about the thing that the page is about.

import { decodeHTMLStrict } from 'entities/decode';
import { maxBy, getOrCompute } from '../iterables.ts';
import { type Entity, isEntity, listLinked, readGraph, readType } from './json-ld-graph.ts';
import type { Page } from './page.ts';
import { wordSet } from './tags.ts';
import { stripControlCharacters } from './text.ts';

/** These describe the site or the way to the page, and not what is on it. */
const FRAME_TYPES = wordSet(`
  BreadcrumbList CollectionPage ImageObject ItemList ListItem SearchAction SearchResultsPage
  SiteNavigationElement WebPage WebSite WPFooter WPHeader`);

/** On most sites these are the publisher, so they count only where there is nothing else. */
const PUBLISHER_TYPES = wordSet('Corporation NewsMediaOrganization Organization Person');

/** A page that describes one of these is about it, however much it says of the shop or the newspaper. */
const SUBJECT_TYPE =
  /(?:Product|ProductGroup|Article|Posting|Recipe|Event|Book|Movie|Course|Dataset|Vehicle|^Car)$/;

/** Paths go as deep as `offers.seller.name`. What lies deeper is about something else. */
const MAX_DEPTH = 3;

/** Entities that all refer to each other have very many paths. A large real product has a few thousand values. */
const MAX_VALUES = 100_000;

/** Among entities of one rank, the one that the page calls its main entity wins, and then the one that says most. */
const RANKS = { publisher: 0, page: 1, part: 2, thing: 3, mainEntity: 4, subject: 5 };

export interface JsonLdFacts {
  /** This is the schema.org type, or empty if the page has no entity. */
  type: string;
  /** The keys are paths such as `offers.price`. An array's values are listed with commas. */
  values: ReadonlyMap<string, string>;
}

const known = new WeakMap<Page, JsonLdFacts>();

export function readJsonLdFacts(page: Page): JsonLdFacts {
  return getOrCompute(known, page, () => {
    const main = findMainEntity(readGraph(page));
    return main ? { type: readType(main), values: listValues(main) } : { type: '', values: new Map() };
  });
}

export function isPublisher({ type }: JsonLdFacts): boolean {
  return PUBLISHER_TYPES.has(type);
}

function findMainEntity(tops: readonly Entity[]): Entity | undefined {
  const entities = new Set(tops);
  const declared = new Set<Entity>();
  // The loop also visits the entities that it adds.
  for (const entity of entities) {
    const held = listLinked(entity, 'mainEntity');
    for (const each of held) entities.add(each);
    // A page of questions and answers has many main entities, and is no more about one than another.
    if (held.length === 1) declared.add(held[0]);
  }
  const candidates = [...entities].filter((entity) => readType(entity) && !FRAME_TYPES.has(readType(entity)));
  const parts = new Set(
    candidates.flatMap((entity) =>
      readType(entity).endsWith('Page')
        ? []
        : [...entity.values()].flat().filter((value) => value !== entity),
    ),
  );
  const rank = (entity: Entity): number => {
    const type = readType(entity);
    if (SUBJECT_TYPE.test(type)) return RANKS.subject;
    if (type.endsWith('Page')) return RANKS.page;
    if (declared.has(entity)) return RANKS.mainEntity;
    if (PUBLISHER_TYPES.has(type)) return RANKS.publisher;
    return parts.has(entity) || type === 'Question' ? RANKS.part : RANKS.thing;
  };
  const best = candidates.reduce((most, entity) => Math.max(most, rank(entity)), 0);
  const rivals = candidates.filter((entity) => rank(entity) === best);
  return (
    rivals.find((entity) => declared.has(entity)) ??
    maxBy(rivals, ({ size }) => (best === RANKS.publisher ? 0 : size))
  );
}

function listValues(main: Entity): Map<string, string> {
  const lists = new Map<string, Set<string>>();
  const cleaned = new Map<string | number, string>();
  let room = MAX_VALUES;
  const gather = (entity: Entity, prefix: string, holders: readonly Entity[]): void => {
    for (const [key, values] of entity) {
      if (room-- < 0) return;
      for (const value of key.startsWith('@') ? [] : values) {
        if (room-- < 0) return;
        if (!isEntity(value)) {
          const text = getOrCompute(cleaned, value, () => toPlainText(String(value)));
          if (text) getOrCompute(lists, prefix + key, () => new Set<string>()).add(text);
        } else if (holders.length < MAX_DEPTH && !holders.includes(value))
          gather(value, `${prefix}${key}.`, [...holders, value]);
      }
    }
  };
  gather(main, '', [main]);
  return new Map([...lists].map(([path, texts]) => [path, joinTexts([...texts])]));
}

function joinTexts(texts: readonly string[]): string {
  return texts.join(texts.some((text) => text.includes(',')) ? '\n' : ', ');
}

/**
 * Descriptions often hold markup, and states are addresses such as `https://schema.org/InStock`. An entity counts only
 * with its semicolon, so that `&copy=1` in an address stays as it is.
 */
function toPlainText(text: string): string {
  return stripControlCharacters(
    decodeHTMLStrict(text.replace(/^https?:\/\/schema\.org\/|<\/?[a-z][^<>]*>/gi, ' ')),
  )
    .replace(/\s+/g, ' ')
    .trim();
}
