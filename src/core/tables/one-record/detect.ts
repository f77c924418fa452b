// Gathers the fields that each detector finds on some pages of one template, and keeps each field once.

import { groupBy, getOrCompute } from '../../iterables.ts';
import { isLink } from '../../page/addresses.ts';
import type { Page } from '../../page/page.ts';
import { normalizeText, textOf, textOfNode } from '../../page/text.ts';
import { closest, contains, findShown, isText, spanOf } from '../../page/tree.ts';
import { chooseColumnName } from '../names.ts';
import type { DetectedField, ValueLocation } from './detected-field.ts';
import { findHeadline, findProminentValues, findPassages } from './prominent-values.ts';
import { induceFields } from './induction.ts';
import { findVaryingParts } from './mismatches.ts';
import { findMicrodata, type LabelValuePair, findLabelValuePairs } from './pairs.ts';

/** Nobody looks through more columns than this, and the limit bounds the time that learning takes. */
const MAX_LABELLED_FIELDS = 45;
/** The record's own values are near its headline. Further ones that no label names are mostly the site's. */
const MAX_INDUCED_FIELDS = 16;
/** A labelled value that never changes is data, as "Language: English" is, only if it is this short. */
const MAX_CONSTANT_LENGTH = 30;

/** Returns the fields, the surest first. */
export function detectFields(pages: readonly Page[]): DetectedField[] {
  const [highlights, pairs, microdata] = [findProminentValues, findLabelValuePairs, findMicrodata].map(
    (find) => groupByLabel(pages.map(find)),
  );
  // The most prominent price is a guess, where one that is labelled so is not.
  const guesses = highlights.filter(
    ({ name }) => name !== 'Price' || !pairs.some((pair) => pair.name === name),
  );
  const stated = [...guesses, ...pairs, ...microdata]
    .filter((each) => !isTemplate(pages, each))
    .map((each) => asList(pages, each) ?? each);
  const induced = pages.length > 1 ? dropFieldsInProse(pages, induceFields(pages)) : [];
  const seen = new Set<string>();
  const isNew = ({ locations, type }: DetectedField): boolean => {
    const key = locations
      .map((own, page) =>
        own
          .map((location) => `${type} ${normalizeText(textAt(pages[page], location)) || location.at.start}`)
          .join(),
      )
      .join('\n');
    return !seen.has(key) && Boolean(seen.add(key));
  };
  const distinct = (fields: readonly DetectedField[]): DetectedField[] =>
    fields.flatMap((each) => splitField(pages, each)).filter(isNew);
  // What a page states stays whole, since a unit that a few pages share may differ on the next.
  const whole = stated.filter(isNew);
  const pieces = whole
    .map((each) => splitField(pages, each).filter((piece) => piece !== each))
    .filter((own, index) => own.length > 1 || own[0]?.name !== whole[index].name);

  return [
    ...[...whole, ...pieces.flat().filter(isNew)].slice(0, MAX_LABELLED_FIELDS),
    ...distinct(
      sortByHeadlineDistance(
        pages,
        induced.filter((each) => each.many || !isAmong(stated, each)),
      ),
    ).slice(0, MAX_INDUCED_FIELDS),
  ];
}

function textAt(page: Page, { at, text }: ValueLocation): string {
  return text ?? textOf(page, at);
}

/** A label that one page has many times belongs to a list's records. */
function groupByLabel(
  pages: readonly (LabelValuePair & { type?: DetectedField['type'] })[][],
): DetectedField[] {
  const fields = new Map<string, DetectedField>();
  for (const [page, pairs] of pages.entries()) {
    for (const [key, [{ name, type = 'text', at, text }, ...others]] of groupBy(pairs, (pair) =>
      normalizeText(pair.name),
    )) {
      const blank = (): DetectedField => ({ name, type, many: false, locations: pages.map(() => []) });
      if (others.length <= 1) getOrCompute(fields, key, blank).locations[page].push({ at, text });
    }
  }
  return [...fields.values()];
}

function isTemplate(pages: readonly Page[], { locations, type }: DetectedField): boolean {
  const texts = new Set(locations.map(([location], page) => location && textAt(pages[page], location)));
  if (pages.length < 2 || texts.size > 1 || type !== 'text') return false;
  const [page, [location]] = [pages[0], locations[0]];
  const isLinked = findShown(page, location.at, isText).every(
    (id) => closest(page, id, ({ tag }) => tag === 'a') >= 0,
  );
  return isLinked || textAt(page, location).length > MAX_CONSTANT_LENGTH;
}

/** A value that is several links on some page, and nothing but links on every page, is a list. */
function asList(pages: readonly Page[], field: DetectedField): DetectedField | undefined {
  const links = field.locations.map(([location], page) =>
    location ? findShown(pages[page], location.at, isLink).filter((id) => textOfNode(pages[page], id)) : [],
  );
  const lettersOf = (text: string): string => text.replace(/\band\b|[^\p{L}\p{N}]/gu, '');
  const isLinks = field.locations.every(
    ([location], page) =>
      !location ||
      lettersOf(textAt(pages[page], location)) ===
        lettersOf(links[page].map((id) => textOfNode(pages[page], id)).join(' ')),
  );
  if (!isLinks || links.every(({ length }) => length < 2)) return undefined;
  return {
    ...field,
    many: true,
    locations: links.map((ids, page) => ids.map((id) => ({ at: spanOf(pages[page], id) }))),
  };
}

/** Running text is one field already. Within it, only a templated sentence or a short line, such as a byline, is another. */
function dropFieldsInProse(pages: readonly Page[], fields: readonly DetectedField[]): DetectedField[] {
  const passages = pages.map(findPassages);
  return fields.flatMap((field) => {
    const isInProse = field.locations.some(
      ([location], page) =>
        location && passages[page].some((passage) => contains(passage, location.at.start)),
    );
    const isLine = field.locations.every(
      ([location], page) => location && textAt(pages[page], location).length <= MAX_CONSTANT_LENGTH,
    );
    return !isInProse || (isLine && !field.many)
      ? [field]
      : splitField(pages, field).filter((each) => each !== field);
  });
}

/** Tells whether a field is most of one that is known already. */
function isAmong(known: readonly DetectedField[], { locations }: DetectedField): boolean {
  const fills = ({ at: outer }: ValueLocation, { at }: ValueLocation): boolean =>
    (contains(outer, at.start) &&
      at.end <= outer.end &&
      outer.end - outer.start <= 2 * (at.end - at.start) + 1) ||
    (outer.start === at.start + 1 && outer.end === at.end);
  return locations.some(
    ([location], page) =>
      location &&
      known.some(
        (each) => each.name !== 'Price' && each.locations[page].some((outer) => fills(outer, location)),
      ),
  );
}

/** Sorts fields by the number of texts between them and the headline. Those above the headline count double. */
function sortByHeadlineDistance(pages: readonly Page[], fields: readonly DetectedField[]): DetectedField[] {
  const headlines = pages.map((page) => findHeadline(page) ?? 0);
  const distanceOf = ({ locations }: DetectedField): number => {
    const page = locations.findIndex(({ length }) => length > 0);
    const [start, headline] = [locations[page][0].at.start, headlines[page]];
    const between = findShown(
      pages[page],
      { start: Math.min(start, headline), end: Math.max(start, headline) },
      isText,
    );
    return between.length * (start < headline ? 2 : 1);
  };
  return fields
    .filter(({ locations }) => locations.some(({ length }) => length > 0))
    .map((field) => ({ field, distance: distanceOf(field) }))
    .toSorted((a, b) => a.distance - b.distance)
    .map(({ field }) => field);
}

/** A value with a name of its own stays whole beside its pieces, unless it has only one. */
function splitField(pages: readonly Page[], field: DetectedField): DetectedField[] {
  const present = field.locations.flatMap(([location], page) => (location ? [{ location, page }] : []));
  const pieces =
    field.many || field.type !== 'text'
      ? []
      : findVaryingParts(present.map(({ location, page }) => textAt(pages[page], location)));
  const isNamed = !/^(?:Text|Description|Date)$/.test(field.name);
  const parts = pieces.map(({ name, texts }): DetectedField => {
    const locations = pages.map((_, page) =>
      present.flatMap((each, index) =>
        each.page === page ? [{ at: each.location.at, text: texts[index] }] : [],
      ),
    );
    const byKind = chooseColumnName(
      pages[0],
      { type: 'text', path: [], header: '', caption: '', cells: texts, sources: [] },
      undefined,
      [],
    );
    const detail = pieces.length === 1 ? '' : name || (byKind === 'Date' ? byKind : '');
    return {
      ...field,
      name: isNamed ? `${field.name} ${detail.toLowerCase()}`.trim() : name || byKind,
      locations,
    };
  });
  return parts.length > 0 && (!isNamed || (parts.length === 1 && field.name !== 'Title'))
    ? parts
    : [field, ...parts];
}
