// Loads the first pages of a watched listing.

import { identityOf } from '../../core/changes/addresses.ts';
import { readLeaf, turn, wayOnFrom } from '../collecting/leaf.ts';
import { BRIEF_DELAY_MS, Requests } from '../collecting/requests.ts';
import { NEEDS_BROWSER } from '../collecting/run.ts';
import type { Arrival, Web } from '../collecting/web.ts';
import { isWebAddress, siteOfUrl } from '../../core/page/addresses.ts';
import type { Page } from '../../core/page/page.ts';
import type { Wrapper } from '../../core/wrappers/wrapper.ts';
import { spanning } from './span.ts';

/** With no wrapper yet, the next page is looked for all over the page. */
const NO_FIELDS: Wrapper = { name: '', pattern: '*', fields: [] };

/** Any page that fails makes the whole fail, or its records would seem to have gone. */
export async function loadSpan(
  url: string,
  count: number,
  wrapper: Wrapper | undefined,
  web: Web,
): Promise<Arrival> {
  const tab = web.tab?.('listing');
  const requests = new Requests(web, { sites: [], delayMs: BRIEF_DELAY_MS });
  const reader = { wrapper: wrapper ?? NO_FIELDS, scrolls: false };
  const pages: Page[] = [];
  let arrival: Arrival | undefined = await requests.once(url, tab);
  while (arrival) {
    if ('trouble' in arrival) return arrival;
    const leaf = readLeaf(reader, arrival.page);
    pages.push(leaf.page);
    const way = wayOnFrom(reader, leaf);
    if (!way || (way.url && !leadsOn(way.url, pages))) break;
    if (pages.length >= count) return { page: spanning(pages, true) };
    if (way.url) arrival = await requests.once(way.url, tab);
    else if (tab) arrival = await turn(reader, requests, tab, leaf, way);
    else return { trouble: { status: 'failing', reason: NEEDS_BROWSER } };
  }
  return { page: spanning(pages, false) };
}

function leadsOn(url: string, pages: readonly Page[]): boolean {
  return (
    isWebAddress(url) &&
    siteOfUrl(url) === siteOfUrl(pages[0].url) &&
    pages.every((page) => identityOf(page.url) !== identityOf(url))
  );
}
