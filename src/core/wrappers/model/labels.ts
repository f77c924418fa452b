// Describes the labels that the user has given: values on example pages.
import { InputError } from '../../errors.ts';
import type { Extent, Page } from '../../page/page.ts';
import { MAX_NESTING, type CatalogNode } from './catalog.ts';

/** A label gives a value by its text, by its place, or by its text within a place. */
export interface Label {
  text?: string;
  at?: Extent;
}

/**
 * These are the labels of a page, or of one item of a list. An empty array says "absent here"; a missing one says
 * nothing.
 */
export interface Labelled {
  /** This is where the item is, if that is known. */
  at?: Extent;
  values: Record<string, Label[] | undefined>;
  /** These are a few of each list's items, in order. */
  lists: Record<string, Labelled[] | undefined>;
  /** These places are not items of each list. */
  rejected?: Record<string, Extent[] | undefined>;
  /** These are likely items of each list, such as Auto's records. They guide the learner without binding it. */
  suggested?: Record<string, Extent[] | undefined>;
}

export interface Example {
  page: Page;
  labelled: Labelled;
  /** A message calls the example by this name. */
  name: string;
}

/** Reads a field's entry without falling for names such as `constructor`. */
export function getOwn<Value>(
  entries: Record<string, Value | undefined> | undefined,
  name: string,
): Value | undefined {
  return entries && Object.hasOwn(entries, name) ? entries[name] : undefined;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isBlank = (value: unknown): boolean =>
  value === null || (typeof value === 'string' && value.trim() === '');
const itemsIn = (value: unknown): unknown[] =>
  (Array.isArray(value) ? (value as unknown[]) : [value]).filter((item) => !isBlank(item));

/** Returns the catalog that some records of example data imply. A name ending in `_url` is an address. */
export function inferCatalog(records: readonly unknown[], path = '', depth = 0): CatalogNode[] {
  if (depth > MAX_NESTING) throw new InputError(`Lists may be nested at most ${MAX_NESTING} deep.`);
  if (!records.every(isObject))
    throw new InputError(
      `${path ? `"${path.slice(0, -1)}" mixes records with plain values` : 'The data of an example must be an object'}.`,
    );
  return [...new Set(records.flatMap(Object.keys))].map((name): CatalogNode => {
    const given = records.map((record) => getOwn(record, name) ?? null);
    const items = given.flatMap(itemsIn);
    if (given.some(isObject))
      throw new InputError(`"${path}${name}" is an object. Put it in a list, or give its fields directly.`);
    if (items.some(isObject))
      return { name, type: 'list', fields: inferCatalog(items, `${path}${name}.`, depth + 1) };
    if (items.some((item) => typeof item !== 'string' && typeof item !== 'number')) {
      throw new InputError(`"${path}${name}" must be text as the page shows it, a list, or null.`);
    }
    return { name, type: name.endsWith('_url') ? 'link' : 'text', many: given.some(Array.isArray) };
  });
}

/** `record` must be one of those that the catalog was made from. */
export function toLabels(record: unknown, catalog: readonly CatalogNode[]): Labelled {
  const given = catalog.flatMap((node) => {
    const value = isObject(record) ? getOwn(record, node.name) : undefined;
    return value === undefined ? [] : [{ node, items: itemsIn(value) }];
  });
  return {
    values: Object.fromEntries(
      given.flatMap(({ node, items }) =>
        node.type === 'list' ? [] : [[node.name, items.map((item) => ({ text: String(item) }))]],
      ),
    ),
    lists: Object.fromEntries(
      given.flatMap(({ node, items }) =>
        node.type === 'list' ? [[node.name, items.map((item) => toLabels(item, node.fields))]] : [],
      ),
    ),
  };
}
