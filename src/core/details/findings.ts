// Gathers what each way of looking finds on some pages of one template, and keeps each field once.

import { groupBy, getOrCompute } from '../iterables.ts';
import { isLink } from '../page/addresses.ts';
import type { Page } from '../page/page.ts';
import { normalizeText, textOf, textOfNode } from '../page/text.ts';
import { closest, contains, findShown, isText, spanOf } from '../page/tree.ts';
import { chooseColumnName } from '../tables/names.ts';
import type { ValueType } from '../wrappers/values.ts';
import type { Finding, Spot } from './finding.ts';
import { headlineOf, highlightsOn, passagesOn } from './highlights.ts';
import { inducedFields } from './induction.ts';
import { piecesOf } from './mismatches.ts';
import { microdataOn, type Pair, pairsOn } from './pairs.ts';

/** More columns than anyone looks through, and a bound on the time that learning takes. */
const MAX_STATED = 45;
/** The record's own values are near its headline. Further ones that no label names are mostly the site's. */
const MAX_INDUCED = 16;
/** A labelled value that never changes is data, as "Language: English" is, only if it is this short. */
const MAX_CONSTANT_LENGTH = 30;

/** The surest first. */
export function findingsOn(pages: readonly Page[]): Finding[] {
  const [highlights, pairs, microdata] = [highlightsOn, pairsOn, microdataOn].map((find) =>
    byName(pages.map(find)),
  );
  // The most prominent price is a guess, where one that is labelled so is not.
  const guesses = highlights.filter(
    ({ name }) => name !== 'Price' || !pairs.some((pair) => pair.name === name),
  );
  const stated = [...guesses, ...pairs, ...microdata]
    .filter((each) => !isTemplate(pages, each))
    .map((each) => asList(pages, each) ?? each);
  const induced = pages.length > 1 ? withoutProse(pages, inducedFields(pages)) : [];
  const seen = new Set<string>();
  const isNew = ({ spots, type }: Finding): boolean => {
    const key = spots
      .map((own, page) =>
        own.map((spot) => `${type} ${normalizeText(textAt(pages[page], spot)) || spot.at.start}`).join(),
      )
      .join('\n');
    return !seen.has(key) && Boolean(seen.add(key));
  };
  const distinct = (findings: readonly Finding[]): Finding[] =>
    findings.flatMap((each) => withPieces(pages, each)).filter(isNew);
  // What a page states stays whole, since a unit that a few pages share may differ on the next.
  const whole = stated.filter(isNew);
  const pieces = whole
    .map((each) => withPieces(pages, each).filter((piece) => piece !== each))
    .filter((own, index) => own.length > 1 || own[0]?.name !== whole[index].name);

  return [
    ...[...whole, ...pieces.flat().filter(isNew)].slice(0, MAX_STATED),
    ...distinct(
      nearestFirst(
        pages,
        induced.filter((each) => each.many || !isAmong(stated, each)),
      ),
    ).slice(0, MAX_INDUCED),
  ];
}

function textAt(page: Page, { at, text }: Spot): string {
  return text ?? textOf(page, at);
}

/** A label that one page has many times belongs to a list's records. */
function byName(pages: readonly (Pair & { type?: ValueType })[][]): Finding[] {
  const findings = new Map<string, Finding>();
  for (const [page, pairs] of pages.entries()) {
    for (const [key, [{ name, type = 'text', at, text }, ...others]] of groupBy(pairs, (pair) =>
      normalizeText(pair.name),
    )) {
      const blank = (): Finding => ({ name, type, many: false, spots: pages.map(() => []) });
      if (others.length <= 1) getOrCompute(findings, key, blank).spots[page].push({ at, text });
    }
  }
  return [...findings.values()];
}

function isTemplate(pages: readonly Page[], { spots, type }: Finding): boolean {
  const texts = new Set(spots.map(([spot], page) => spot && textAt(pages[page], spot)));
  if (pages.length < 2 || texts.size > 1 || type !== 'text') return false;
  const [page, [spot]] = [pages[0], spots[0]];
  const isLinked = findShown(page, spot.at, isText).every(
    (id) => closest(page, id, ({ tag }) => tag === 'a') >= 0,
  );
  return isLinked || textAt(page, spot).length > MAX_CONSTANT_LENGTH;
}

/** A value that is several links on some page, and nothing but links on every page, is a list. */
function asList(pages: readonly Page[], finding: Finding): Finding | undefined {
  const links = finding.spots.map(([spot], page) =>
    spot ? findShown(pages[page], spot.at, isLink).filter((id) => textOfNode(pages[page], id)) : [],
  );
  const lettersOf = (text: string): string => text.replace(/\band\b|[^\p{L}\p{N}]/gu, '');
  const isLinks = finding.spots.every(
    ([spot], page) =>
      !spot ||
      lettersOf(textAt(pages[page], spot)) ===
        lettersOf(links[page].map((id) => textOfNode(pages[page], id)).join(' ')),
  );
  if (!isLinks || links.every(({ length }) => length < 2)) return undefined;
  return {
    ...finding,
    many: true,
    spots: links.map((ids, page) => ids.map((id) => ({ at: spanOf(pages[page], id) }))),
  };
}

/** Running text is one field already. Within it, only a templated sentence or a short line, such as a byline, is another. */
function withoutProse(pages: readonly Page[], findings: readonly Finding[]): Finding[] {
  const passages = pages.map(passagesOn);
  return findings.flatMap((finding) => {
    const isInProse = finding.spots.some(
      ([spot], page) => spot && passages[page].some((passage) => contains(passage, spot.at.start)),
    );
    const isLine = finding.spots.every(
      ([spot], page) => spot && textAt(pages[page], spot).length <= MAX_CONSTANT_LENGTH,
    );
    return !isInProse || (isLine && !finding.many)
      ? [finding]
      : withPieces(pages, finding).filter((each) => each !== finding);
  });
}

/** Whether a field is most of one that is known already. */
function isAmong(known: readonly Finding[], { spots }: Finding): boolean {
  const fills = ({ at: outer }: Spot, { at }: Spot): boolean =>
    (contains(outer, at.start) &&
      at.end <= outer.end &&
      outer.end - outer.start <= 2 * (at.end - at.start) + 1) ||
    (outer.start === at.start + 1 && outer.end === at.end);
  return spots.some(
    ([spot], page) =>
      spot &&
      known.some((each) => each.name !== 'Price' && each.spots[page].some((outer) => fills(outer, spot))),
  );
}

/** By the number of texts between a field and the headline. Those above it count double. */
function nearestFirst(pages: readonly Page[], findings: readonly Finding[]): Finding[] {
  const headlines = pages.map((page) => headlineOf(page) ?? 0);
  const distanceOf = ({ spots }: Finding): number => {
    const page = spots.findIndex(({ length }) => length > 0);
    const [start, headline] = [spots[page][0].at.start, headlines[page]];
    const between = findShown(
      pages[page],
      { start: Math.min(start, headline), end: Math.max(start, headline) },
      isText,
    );
    return between.length * (start < headline ? 2 : 1);
  };
  return findings
    .filter(({ spots }) => spots.some(({ length }) => length > 0))
    .map((finding) => ({ finding, distance: distanceOf(finding) }))
    .toSorted((a, b) => a.distance - b.distance)
    .map(({ finding }) => finding);
}

/** A value with a name of its own stays whole beside its pieces, unless it has only one. */
function withPieces(pages: readonly Page[], finding: Finding): Finding[] {
  const present = finding.spots.flatMap(([spot], page) => (spot ? [{ spot, page }] : []));
  const pieces =
    finding.many || finding.type !== 'text'
      ? []
      : piecesOf(present.map(({ spot, page }) => textAt(pages[page], spot)));
  const isNamed = !/^(?:Text|Description|Date)$/.test(finding.name);
  const parts = pieces.map(({ name, texts }): Finding => {
    const spots = pages.map((_, page) =>
      present.flatMap((each, index) =>
        each.page === page ? [{ at: each.spot.at, text: texts[index] }] : [],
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
      ...finding,
      name: isNamed ? `${finding.name} ${detail.toLowerCase()}`.trim() : name || byKind,
      spots,
    };
  });
  return parts.length > 0 && (!isNamed || (parts.length === 1 && finding.name !== 'Title'))
    ? parts
    : [finding, ...parts];
}
