// The site's frame around the data: header, menus and footer.
import { isLink } from '../../page/addresses.ts';
import type { Span } from '../../page/page.ts';
import { findShown, spanOf } from '../../page/tree.ts';
import type { AncillaryRegion, DataRegion } from '../region.ts';
import { Area } from '../../page/areas.ts';
import { overlap } from './ranking.ts';
import { hasContent, type PageIndex } from './survey.ts';
import { Count } from '../../page/totals.ts';

/** An unnamed block is a menu if it has this many links, nearly all its text is in them, and they are short. */
const MIN_MENU_LINKS = 4;
const MIN_MENU_LINK_DENSITY = 0.9;
const MAX_MENU_LINK_LENGTH = 25;

/** In document order. */
export function findAncillaryRegions(survey: PageIndex, data: readonly DataRegion[]): AncillaryRegion[] {
  const { page } = survey;
  const regions: AncillaryRegion[] = [];
  const recordEnds = new Map(
    data.flatMap(({ records }) => records.map(({ start, end }) => [start, end] as const)),
  );
  for (let id = 0; id < page.nodes.length;) {
    const span = spanOf(page, id);
    const skipTo = recordEnds.get(id) ?? (hasContent(survey, id) ? undefined : span.end);
    const role = skipTo === undefined ? roleOf(survey, span) : undefined;
    const records =
      role && !data.some((region) => overlap([span], region.records)) ? linksIn(survey, span) : [];
    if (role && records.length > 0) regions.push({ kind: 'ancillary', role, records });
    id = skipTo ?? (records.length > 0 ? span.end : id + 1);
  }
  return regions;
}

function roleOf({ totals, places }: PageIndex, span: Span): AncillaryRegion['role'] | undefined {
  const links = totals.within(Count.links, span);
  if (links < 2) return undefined;
  const place = places.own[span.start];
  const inContent = (places.inherited[span.start] & (Area.main | Area.prose)) !== 0;
  if (place & Area.footer && !inContent) return 'footer';
  if (place & Area.header && !inContent) return 'header';
  const characters = totals.within(Count.characters, span);
  const looksLikeMenu =
    links >= MIN_MENU_LINKS &&
    totals.within(Count.linkCharacters, span) >= characters * MIN_MENU_LINK_DENSITY &&
    characters <= links * MAX_MENU_LINK_LENGTH;
  return place & (Area.menu | Area.filter) || looksLikeMenu ? 'menu' : undefined;
}

function linksIn(survey: PageIndex, span: Span): Span[] {
  const links: Span[] = [];
  for (const id of findShown(survey.page, span, isLink)) {
    if (hasContent(survey, id) && id >= (links.at(-1)?.end ?? 0)) links.push(spanOf(survey.page, id));
  }
  return links;
}
