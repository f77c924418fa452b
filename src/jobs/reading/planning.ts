// Plans a collection from its first pages. The extension takes these steps with the user, and `planCollection` takes them alone.

import { InputError } from '../../core/errors.ts';
import { maxBy, sortByScore } from '../../core/iterables.ts';
import type { Page, Span } from '../../core/page/page.ts';
import { normalizeText } from '../../core/page/text.ts';
import type { ControlDescription } from '../../core/paging/controls.ts';
import { findNextPageControl, type NextPageControl } from '../../core/paging/next-control.ts';
import { rankLists } from '../../core/regions/auto/auto.ts';
import { extentOf } from '../../core/regions/region.ts';
import { detectLocale } from '../../core/tables/conventions.ts';
import type { Data } from '../../core/tables/table.ts';
import { runToCompletion } from '../../core/task.ts';
import type { Wrapper } from '../../core/wrappers/model/wrapper.ts';
import { extractRecords } from '../../core/wrappers/records.ts';
import { findMainList, learnListOrFields, learnListWrapper } from '../../core/wrappers/unlabelled/learn.ts';
import type { JobLimits } from '../model/job.ts';
import { type CollectionPlan, createSource, DEFAULT_DELAY_MS, withSitesOf } from '../model/new-jobs.ts';
import { observePage } from '../model/observation.ts';
import { listLinkFields, listLinks } from '../model/reading.ts';
import { findNextControl, readListingPage } from '../source/listing-page.ts';
import { sampleTexts } from '../source/load-method.ts';
import { type LoadOptions, PageLoader } from '../source/loader.ts';
import { learnDetailWrapper } from './details.ts';
import { loadFirstReadable, SAMPLE_PAGES } from './sampling.ts';

export interface ListingPlan {
  plan: CollectionPlan;
  control: NextPageControl | undefined;
  records: Data[];
  /** The link fields that lead somewhere, the likeliest for details first. */
  links: string[];
}

/** `page` is the first of the addresses, and `picked` the next-page control that the user pointed at. */
export function planListing(
  urls: string[],
  wrapper: Wrapper,
  page: Page,
  picked?: ControlDescription,
): ListingPlan {
  const listing = readListingPage({ page }, wrapper);
  const control = findNextControl(listing, picked);
  const reading = { kind: 'records', wrapper, locale: detectLocale(page) } as const;
  const seen = observePage(reading, page);
  const follows = wrapper.fields.some(({ type }) => type === 'list');
  const scrolls = !control || control.kind === 'more';
  const source = createSource(urls, {
    follows,
    scrolls,
    control: picked,
    // With a link to the next page, the first run finds out whether a fetch will do.
    loadBy: control?.url ? undefined : scrolls ? 'window' : 'tab',
    expected: seen ? sampleTexts(seen) : [],
  });
  const records = listing.records.map(({ data }) => data);
  const countLinks = (name: string): number => new Set(listLinks(records, name)).size;
  return {
    plan: { source: withSitesOf(source, [page.url]), reading, limits: { delayMs: DEFAULT_DELAY_MS } },
    control,
    records,
    links: sortByScore(listLinkFields(wrapper).filter(countLinks), countLinks),
  };
}

/** Plans for addresses that the user has listed, whose pages are each read alone. */
export function planAddresses(
  urls: string[],
  pages: readonly Page[],
  known: Wrapper | undefined,
  inTab: boolean,
): CollectionPlan {
  const { plan } = planListing(urls, known ?? learnListOrFields(pages), pages[0]);
  return {
    ...plan,
    source: { ...plan.source, follows: false, scrolls: false, expected: [], loadBy: inTab ? 'tab' : 'fetch' },
  };
}

/** `pages` are some of those that the records lead to, by their addresses. */
export function planDetails(
  { plan, records }: ListingPlan,
  link: string,
  pages: ReadonlyMap<string, Page>,
  known: Wrapper | undefined,
): { wrapper: Wrapper; repeats: string[] } {
  const samples = [...pages].map(([url, page]) => ({
    page,
    data: records.find((data) => data[link] === url) ?? {},
  }));
  return learnDetailWrapper(plan.reading.wrapper, samples, known);
}

export interface CollectOptions {
  urls: string[];
  wrapper: Wrapper | undefined;
  /** `link` and `wrapper` are found if they are not given. */
  details: { link: string | undefined; wrapper: Wrapper | undefined } | undefined;
  /** Further sites that the run may go to. */
  sites: string[];
  limits: JobLimits;
}

/** Plans with nobody to ask. It uses a browser if the loader has one, and leaves the pages that it read with the loader. */
export async function planCollection(
  options: CollectOptions,
  loader: PageLoader,
  warn: (message: string) => void,
): Promise<CollectionPlan> {
  const { urls, limits } = options;
  const by = loader.hasBrowser ? 'tab' : 'fetch';
  loader.delayMs = limits.delayMs;
  const sample = async (
    addresses: readonly string[],
    count: number,
    how: LoadOptions,
  ): Promise<Map<string, Page>> => {
    const pages = await loadFirstReadable(addresses, count, (url) => loader.loadWithRetries(url, how));
    for (const [url, page] of pages) loader.keep(url, { page });
    return pages;
  };
  const isReady = (page: Page): boolean =>
    urls.length > 1 ||
    (options.wrapper ? extractRecords(options.wrapper, page).length > 0 : findMainList(page) !== undefined);
  const pages = [...(await sample(urls, options.wrapper ? 1 : SAMPLE_PAGES, { by, isReady })).values()];
  const listing = planListing(
    urls,
    options.wrapper ?? (urls.length > 1 ? learnListOrFields(pages) : learnMainList(pages[0], warn)),
    pages[0],
  );
  const { source, reading } = listing.plan;
  const sites = [...new Set([...source.sites, ...options.sites])];
  loader.sites = sites;
  const plan: CollectionPlan = {
    reading,
    limits,
    source: { ...source, sites, loadBy: by, expected: [], scrolls: by === 'tab' && source.scrolls },
  };
  if (!options.details) return plan;

  const listAllowed = (name: string): string[] => [
    ...new Set(listLinks(listing.records, name).filter(loader.allows)),
  ];
  const link = chooseLink(listLinkFields(reading.wrapper), options.details.link, listAllowed);
  const own = await sample(listAllowed(link), SAMPLE_PAGES, { by, use: 'details' });
  const { wrapper, repeats } = planDetails(listing, link, own, options.details.wrapper);
  const fields = wrapper.fields.filter(({ name }) => !repeats.includes(name));
  const details = {
    link,
    inTab: by === 'tab',
    wrapper: options.details.wrapper || fields.length === 0 ? wrapper : { ...wrapper, fields },
  };
  return { ...plan, reading: { ...reading, details } };
}

function learnMainList(page: Page, warn: (message: string) => void): Wrapper {
  const records = findMainList(page) ?? findListBeforePager(page);
  if (!records)
    throw new InputError(
      'There is no list on the page. If scripts fill it in, add --render; or give a --wrapper.',
    );
  const wrapper = learnListWrapper(page, records);
  const found = extractRecords(wrapper, page).length;
  if (found < records.length)
    warn(
      `Only ${found} of the first page's ${records.length} records fit one pattern. A --wrapper can take the others.`,
    );
  return wrapper;
}

/** A few bare links could be a menu, but not with a next page after them. */
function findListBeforePager(page: Page): readonly Span[] | undefined {
  const control = findNextPageControl(page, []);
  return (
    control &&
    runToCompletion(rankLists(page)).find(({ records }) => extentOf(records).end <= control.at)?.records
  );
}

function chooseLink(
  names: readonly string[],
  wanted: string | undefined,
  listAllowed: (name: string) => string[],
): string {
  const link =
    wanted === undefined
      ? maxBy(names, (name) => listAllowed(name).length)
      : names.find((name) => normalizeText(name) === normalizeText(wanted));
  if (link === undefined)
    throw new InputError(
      names.length > 0
        ? `There is no link field "${wanted}". There are: ${names.join(', ')}.`
        : 'The records have no link to follow.',
    );
  if (listAllowed(link).length === 0)
    throw new InputError(`"${link}" leads only to other sites. Name them with --allow HOST.`);
  return link;
}
