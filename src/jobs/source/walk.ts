// Goes through a job's pages in order, by link, click or scroll. Watches and collections both walk this way.

import { identifyPage } from '../../core/changes/addresses.ts';
import { isWebAddress, siteOfUrl } from '../../core/page/addresses.ts';
import type { Page } from '../../core/page/page.ts';
import type { NextPageControl } from '../../core/paging/next-control.ts';
import type { Wrapper } from '../../core/wrappers/model/wrapper.ts';
import type { JobSource, LoadMethod } from '../model/job.ts';
import { LoadError } from '../model/load-error.ts';
import type { ListingPosition, Progress } from '../model/progress.ts';
import { findMissingList, findNextControl, type ListingPage, readListingPage } from './listing-page.ts';
import { PageLoader } from './loader.ts';
import { SteeredTab } from './tab.ts';

/** A control promises more, so it is waited for longer than a scroll, which ends every endless list in silence. */
const CLICK_PATIENCE_MS = 15_000;

const STALLED = 'The last click for a next page brought nothing new.';

export interface Walker {
  source: JobSource;
  by: LoadMethod;
  wrapper: Wrapper | undefined;
  loader: PageLoader;
  /** Gets the first page at an address. */
  open(url: string): Promise<ListingPage | LoadError>;
  /** Checks a page that a click or a scroll has brought. */
  accept(listing: ListingPage): ListingPage | LoadError;
  hasVisited(url: string): boolean;
  /** Says whether a page shows that its listing is over, whatever its pager says. */
  isLast(listing: ListingPage): boolean;
}

/** Where the walk goes on. It is what a run has to store in order to resume. */
export type Departure = Pick<Progress, 'next' | 'note'>;

export interface WalkStep {
  position: ListingPosition;
  /** It is absent when a click or a scroll has brought nothing more. */
  result?: ListingPage | LoadError;
  control?: NextPageControl;
  /** It is absent while the walk stays at this address, to click or scroll. */
  departure?: Departure;
}

/** This is the last page that was read, with the control that led on from it. */
interface PreviousPage {
  listing: ListingPage;
  control: NextPageControl | undefined;
}

/** Loads a page only when the next step is asked for. Throws a `LoadError` if a click or a scroll fails. */
export async function* walkPages(
  walker: Walker,
  start: ListingPosition | undefined,
): AsyncGenerator<WalkStep> {
  let previous: PreviousPage | undefined;
  for (let position = start; position;) {
    const steps = visit(walker, position, previous);
    position = undefined;
    for await (const step of steps) {
      yield step;
      if (step.result && !(step.result instanceof LoadError))
        previous = { listing: step.result, control: step.control };
      position = step.departure?.next;
    }
  }
}

async function* visit(
  walker: Walker,
  position: ListingPosition,
  previous: PreviousPage | undefined,
): AsyncGenerator<WalkStep> {
  const { source, loader, by } = walker;
  const nextUrl = source.urls.at(position.start + 1);
  const nextStart = nextUrl === undefined ? undefined : { start: position.start + 1, url: nextUrl };
  let listing = await walker.open(position.url);
  // If the page before had no records either, the site may have been redesigned, and a repair needs its pages.
  if (
    !(listing instanceof LoadError) &&
    position.url !== source.urls[position.start] &&
    previous?.listing.records.length !== 0
  ) {
    const expected = {
      previous: previous?.listing.page,
      profile: walker.wrapper?.profile,
      isPromised: position.after !== undefined || (previous?.control?.pagesLeft ?? 0) > 1,
    };
    listing = findMissingList(listing, expected) ?? listing;
  }
  if (listing instanceof LoadError) {
    const next = position.after ? { start: position.start, url: position.after } : nextStart;
    return yield { position, result: listing, departure: { next } };
  }
  const tab = loader.tabFor({ by });
  for (const shown = new Set<number>(); ;) {
    const control = source.follows ? findNextControl(listing, source.control) : undefined;
    const canTurn = control ? !control.url : source.follows && source.scrolls;
    if (!tab || !canTurn || shown.has(listing.fingerprint)) {
      const departure =
        control && !walker.isLast(listing) ? followLink(walker, position, listing, control) : {};
      return yield { position, result: listing, control, departure: { next: nextStart, ...departure } };
    }
    shown.add(listing.fingerprint);
    yield { position, result: listing, control };
    const turned: ListingPage | LoadError | undefined = await turnPage(walker, tab, listing, control);
    if (!turned && control && control.pagesLeft > 1) throw new LoadError('stalled', STALLED).at(position.url);
    // Many a last page keeps its button, but so does a page whose server has stalled.
    if (!turned)
      return yield {
        position,
        departure: { next: nextStart, note: control && { code: 'stalled', message: STALLED } },
      };
    listing = turned instanceof LoadError ? turned : walker.accept(turned);
    if (listing instanceof LoadError) throw listing.at(position.url);
  }
}

function followLink(
  walker: Walker,
  position: ListingPosition,
  { page }: ListingPage,
  { url, afterNext }: NextPageControl,
): Departure {
  if (!url) {
    const message = 'The next page is behind a button, which takes a browser to click.';
    return walker.loader.tabFor(walker) ? {} : { note: { code: 'needs-browser', message } };
  }
  if (walker.hasVisited(url) || [position.url, page.url].map(identifyPage).includes(identifyPage(url)))
    return {};
  if (!isWebAddress(url) || !walker.source.sites.includes(siteOfUrl(url)))
    return { note: { code: 'other-site', message: `The next page is on another site: ${url}` } };
  return { next: { start: position.start, url, after: afterNext } };
}

/** Returns what a click on a control, or else a scroll, brings, and nothing at the end of the list. */
async function turnPage(
  { loader, wrapper }: Walker,
  tab: SteeredTab,
  listing: ListingPage,
  control: NextPageControl | undefined,
): Promise<ListingPage | LoadError | undefined> {
  const shown = new Set(listing.hashes);
  let latest = listing;
  let hasNews = false;
  const showsNews = (page: Page): boolean => {
    latest = readListingPage({ page }, wrapper);
    return (hasNews = latest.hashes.some((hash) => !shown.has(hash)));
  };
  await loader.waitForTurn(listing.page.url);
  if (control) await tab.press(control.at);
  // A list that recycles its nodes forgets what is scrolled past, so each step ends at a record that has been read.
  while (!control && !hasNews && (await tab.scroll(latest.records.at(-1)?.at.start ?? 0, 'on'))) {
    const result = await tab.look();
    if (result instanceof LoadError) return result;
    showsNews(result.page);
  }
  if (hasNews) return latest;
  const result = await loader.lookUntil(tab, showsNews, control && CLICK_PATIENCE_MS);
  if (result instanceof LoadError) return result;
  if (hasNews || latest.records.length === 0) return latest;
  return result.isHidden && !control
    ? new LoadError('stalled', 'The list loads only while its tab is in view.')
    : undefined;
}
