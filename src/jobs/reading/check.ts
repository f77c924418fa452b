// A watch's run: a few pages, read in one go. Nothing is stored until the end, so one that is cut short is done again.

import { identifyPage, normaliseLink } from '../../core/changes/addresses.ts';
import { hashWide } from '../../core/changes/identity.ts';
import type { ShownRecord } from '../../core/changes/records.ts';
import { linkOf } from '../../core/page/addresses.ts';
import { getOutline } from '../../core/page/outline.ts';
import type { Page } from '../../core/page/page.ts';
import { findShown, isText, spanOf } from '../../core/page/tree.ts';
import { findMainList, learnListWrapper } from '../../core/wrappers/unlabelled/learn.ts';
import { comparePages, type NewDetails } from '../comparing/compare-pages.ts';
import type { RunOutcome } from '../comparing/outcome.ts';
import type { JobEvent } from '../model/alert.ts';
import type { Baseline } from '../model/baseline.ts';
import { type Job, LOAD_METHODS, type LoadMethod } from '../model/job.ts';
import { LoadError } from '../model/load-error.ts';
import { withSitesOf } from '../model/new-jobs.ts';
import { listTexts, observe } from '../model/observation.ts';
import type { LoadedPage, Ports } from '../model/ports.ts';
import type { JobReading } from '../model/reading.ts';
import { readListingPage } from '../source/listing-page.ts';
import { chooseLoadMethod } from '../source/load-method.ts';
import { PageLoader } from '../source/loader.ts';
import type { LoadResult } from '../source/tab.ts';
import { type Walker, walkPages } from '../source/walk.ts';
import { readNewDetails } from './new-details.ts';

/** This is enough for what loads as it comes into view, and ends a feed that has none. */
const MAX_SCROLLS = 4;
/** The time that a page gets to fetch what a scroll has brought into view. */
const LAZY_LOAD_MS = 500;

type CheckedPages = Baseline & Pick<LoadedPage, 'validators'>;

const DIFFERS: JobEvent = {
  kind: 'notice',
  headline: 'A fresh load looks different',
  details: [
    'What you saw may come from a form, a filter or scrolling. The watch follows the page as it first loads.',
  ],
};

const BASELINE_LOST: JobEvent = {
  kind: 'notice',
  headline: 'A change may have been missed',
  details: ['The saved copy of the page is damaged. The watch goes on from the page as it is now.'],
};

export async function checkPages(
  given: Job,
  loader: PageLoader,
  { storage, clock }: Ports,
): Promise<RunOutcome> {
  const { source, state } = given;
  const load = (by: LoadMethod): Promise<CheckedPages | LoadError> => loadPages(given, by, loader);
  const methods = LOAD_METHODS.filter(
    (by) => by === 'fetch' || (loader.hasBrowser && (by === 'tab' || source.allowsWindow)),
  );
  const { by, loaded, differs } = source.loadBy
    ? { by: source.loadBy, loaded: await load(source.loadBy), differs: source.differs }
    : await chooseLoadMethod(methods, { reading: given.reading, expected: source.expected }, load);
  if (loaded instanceof LoadError) return loaded.code === 'not-modified' ? { events: [] } : loaded;
  const job = { ...given, reading: findListReading(given, loaded) };
  const learned = { baselineKey: hashPages(job.reading, loaded), validators: loaded.validators ?? {} };
  if (learned.baselineKey === state.baselineKey) return { events: [], state: learned };

  // Another way of loading sees other text, so a method that has just been chosen has no use for old baselines.
  const stored = source.loadBy ? await storage.readBaselines(job.id) : [];
  // Those before a damaged one would bring back changes that have been told.
  const baselines = stored.slice(stored.lastIndexOf(undefined) + 1).filter((each) => each !== undefined);
  const overrides = baselines.length > 0 ? await storage.readNoiseOverrides(source.urls[0]) : undefined;
  const readDetails = job.reading.readsNewDetails
    ? (added: readonly ShownRecord[]): Promise<NewDetails> =>
        readNewDetails(added, withSiteOfPage(job, loaded.pages[0]), loader, by)
    : undefined;
  const outcome = await comparePages(job, loaded, { baselines, overrides }, clock.now(), readDetails);
  if (outcome instanceof LoadError) return outcome;
  const isLost = baselines.length === 0 && (stored.length > 0 || state.baselineKey !== undefined);
  return {
    ...outcome,
    events: [
      ...outcome.events,
      ...(differs && !source.loadBy ? [DIFFERS] : []),
      ...(isLost ? [BASELINE_LOST] : []),
    ],
    state: { ...outcome.state, ...learned },
    source: { loadBy: by, differs, expected: differs ? source.expected : [] },
  };
}

/** Any page that fails makes the whole fail, or its records would seem to have gone. */
async function loadPages(job: Job, by: LoadMethod, loader: PageLoader): Promise<CheckedPages | LoadError> {
  const { source, reading, state, limits } = job;
  const wrapper = source.follows && reading.kind === 'records' ? reading.wrapper : undefined;
  const pages: Page[] = [];
  const walker: Walker = {
    source,
    by,
    wrapper,
    loader,
    async open(url) {
      const result = await loader.load(url, {
        by,
        validators: source.follows ? undefined : state.validators,
      });
      const whole = by === 'window' && !source.follows ? await scrollThrough(loader, result) : result;
      if (whole instanceof LoadError) return whole;
      // The user's own address may have moved, and then its next pages lie on the new site.
      if (pages.length === 0) walker.source = withSiteOfPage(job, whole.page).source;
      return readListingPage(whole, wrapper);
    },
    // A redesigned page has to come through, since the repair needs it.
    accept: (listing) => listing,
    hasVisited: (url) => pages.some((page) => identifyPage(page.url) === identifyPage(url)),
    isLast: () => false,
  };
  try {
    for await (const { result, departure } of walkPages(walker, { start: 0, url: source.urls[0] })) {
      if (result instanceof LoadError) return result;
      if (result) pages.push(result.page);
      const needsBrowser = departure?.note?.code === 'needs-browser' ? departure.note : undefined;
      const hasMore = !departure || departure.next !== undefined || needsBrowser !== undefined;
      if (!hasMore || pages.length >= (limits.maxPages ?? 1))
        return { pages, hasMore, validators: source.follows ? {} : result?.validators };
      if (needsBrowser) return new LoadError(needsBrowser.code, needsBrowser.message);
    }
    return { pages, hasMore: false };
  } catch (error) {
    if (error instanceof LoadError) return error;
    throw error;
  }
}

function withSiteOfPage(job: Job, page: Page): Job {
  return { ...job, source: withSitesOf(job.source, [page.url]) };
}

async function scrollThrough(loader: PageLoader, first: LoadResult): Promise<LoadResult> {
  const tab = loader.tabFor({ by: 'window' });
  let result = first;
  for (let count = 0; tab && count < MAX_SCROLLS && !(result instanceof LoadError); count++) {
    const { page } = result;
    if (!(await tab.scroll(findShown(page, spanOf(page, 0), isText).at(-1) ?? 0, 'on'))) break;
    await loader.sleep(LAZY_LOAD_MS);
    result = await tab.look();
  }
  return result;
}

/** Lines shift from page to page, so only records can be followed across them. */
function findListReading({ reading, source }: Job, { pages: [first] }: Baseline): JobReading {
  const records = source.follows && reading.kind === 'page' ? findMainList(first) : undefined;
  return records ? { ...reading, kind: 'records', wrapper: learnListWrapper(first, records) } : reading;
}

/** The hash follows all that a comparison looks at, so that a new token or class in the markup does not change it. */
function hashPages(reading: JobReading, baseline: Baseline): string {
  const texts = baseline.pages.flatMap((page) => [
    identifyPage(page.url),
    page.source,
    ...page.jsonLd,
    ...getOutline(page).lines.flatMap(({ text, links }) => [
      text,
      ...links.map((id) => normaliseLink(linkOf(page, id))),
    ]),
  ]);
  const observation = reading.kind === 'page' ? undefined : observe(reading, baseline);
  return String(
    hashWide([...texts, baseline.hasMore, ...(observation ? listTexts(observation) : [])].join('\n')),
  );
}
