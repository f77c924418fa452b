// Reads the entities in a page's JSON-LD scripts, with what each says about one `@id` brought together.
import { getOrCompute } from '../iterables.ts';
import { resolveUrl } from './addresses.ts';
import type { Page } from './page.ts';

/**
 * An entity holds its values by property. A value that is an object is another `Entity`, so the graph may have
 * cycles.
 */
export type Entity = Map<string, JsonLdValue[]>;
export type JsonLdValue = Entity | string | number;

/** JSON is read by recursion. Real descriptions nest a handful deep. */
const MAX_NESTING = 32;

/** Returns the entities that the scripts describe at their top level, or in an `@graph`. */
export function readGraph(page: Page): Entity[] {
  const byId = new Map<string, Entity>();
  const read = (json: unknown, depth: number): JsonLdValue[] => {
    if (typeof json === 'string' || typeof json === 'number') return [json];
    if (typeof json !== 'object' || json === null || depth > MAX_NESTING) return [];
    if (Array.isArray(json)) return json.flatMap((item) => read(item, depth + 1));
    const { '@id': id, '@value': value, '@list': list, '@set': set } = json as Record<string, unknown>;
    const wrapped = value ?? list ?? set;
    if (wrapped !== undefined) return read(wrapped, depth + 1);
    const entity = typeof id === 'string' && id ? identify(resolveUrl(id, page.base), json) : createEntity();
    for (const [key, given] of Object.entries(json)) {
      const values = read(given, depth + 1);
      // Sites repeat an entity in several scripts, and its first description stands.
      if (!entity.get(key)?.length) entity.set(key, values);
    }
    return [entity];
  };
  // Sites give a page and its product the same address as `@id`, but they are two things.
  const identify = (id: string, json: object): Entity => {
    const entity = getOrCompute(byId, id, createEntity);
    const [own, types] = [
      [(json as Record<string, unknown>)['@type'] ?? []].flat(),
      entity.get('@type') ?? [],
    ];
    return own.length === 0 || types.length === 0 || own.includes(types[0]) ? entity : createEntity();
  };
  const tops = page.jsonLd.flatMap((script) => read(parseScript(script), 0)).filter(isEntity);
  return [...new Set(tops)].flatMap((top) => [top].concat(listLinked(top, '@graph')));
}

function createEntity(): Entity {
  return new Map();
}

export function isEntity(value: JsonLdValue): value is Entity {
  return typeof value === 'object';
}

export function listLinked(entity: Entity, key: string): Entity[] {
  return entity.get(key)?.filter(isEntity) ?? [];
}

/** Returns returns the first type, without its vocabulary, or an empty string. */
export function readType(entity: Entity): string {
  const type = entity.get('@type')?.[0];
  return typeof type === 'string'
    ? type.slice(Math.max(type.lastIndexOf('/'), type.lastIndexOf(':')) + 1)
    : '';
}

function parseScript(script: string): unknown {
  try {
    // Sites leave raw line breaks in strings, which JSON forbids.
    return JSON.parse(script.replace(/\p{Cc}/gu, ' '));
  } catch {
    return undefined;
  }
}
