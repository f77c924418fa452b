// Stores a collection's rows as its pages come. It may be cut off between any two writes: it then reads the page that
// it was on again, and skips the rows that it has.

import { identifyPage } from '../../core/changes/addresses.ts';
import { hashWide } from '../../core/changes/identity.ts';
import type { Page } from '../../core/page/page.ts';
import type { Data } from '../../core/tables/table.ts';
import { extractRecords } from '../../core/wrappers/records.ts';
import { saysEmpty } from '../../core/wrappers/verification/error-pages.ts';
import type { Collection, LoadMethod } from '../model/job.ts';
import { type ErrorCode, LoadError } from '../model/load-error.ts';
import { type Batch, isAtLimit } from '../model/progress.ts';
import {
  findMissingList,
  findNextControl,
  type ListingPage,
  readListingPage,
  verifyListingPage,
} from '../source/listing-page.ts';
import { PageLoader } from '../source/loader.ts';
import { type Walker, walkPages, type WalkStep } from '../source/walk.ts';
import { joinDetails, type JoinedRecord } from './details.ts';
import { Ledger } from './ledger.ts';

/** A listing that shifts while it is read can repeat a page or two. More with nothing new are a loop. */
const MAX_PAGES_WITHOUT_NEW_ROWS = 3;
/** After so many failures in a row it is the site that is down, and going on would only mark every row. */
const MAX_FAILURES_IN_A_ROW = 5;
/** Errors that are about one page, and say nothing about the rest of the site. */
const ABOUT_ONE_PAGE: readonly ErrorCode[] = ['not-found', 'robots', 'unreadable'];

export class Crawl {
  private readonly by: LoadMethod;
  private failuresInARow = 0;
  private mayBorrowTab = true;

  constructor(
    private readonly job: Collection,
    private readonly loader: PageLoader,
    private readonly ledger: Ledger,
  ) {
    this.by = job.source.loadBy ?? 'fetch';
  }

  /** Goes to the end or to a limit. Throws a `LoadError` where it cannot go on. */
  async readAll(): Promise<void> {
    const { job, ledger, loader, by } = this;
    const {
      source,
      limits,
      reading: { wrapper },
    } = job;
    const walker: Walker = {
      source,
      by,
      wrapper,
      loader,
      open: async (url) =>
        (await this.readBorrowedTab()) ??
        (source.follows && source.urls.includes(url)
          ? this.loadList(url, job.run.baseline !== undefined)
          : this.load(url)),
      accept: (listing) => verifyListingPage(wrapper, listing),
      hasVisited: (url) => ledger.has(hashWide(identifyPage(url))),
      isLast: (listing) =>
        listing.records.length === 0 ||
        ledger.has(listing.fingerprint) ||
        this.countIdlePages(listing) >= MAX_PAGES_WITHOUT_NEW_ROWS,
    };
    if (isAtLimit(limits, ledger.progress)) return;
    for await (const step of walkPages(walker, ledger.progress.next)) {
      const { result, departure } = step;
      if (result instanceof LoadError) await this.skip(step, result);
      else if (result) await this.take(step, result);
      else await ledger.write({ ...departure });
      if (isAtLimit(limits, ledger.progress)) return;
    }
  }

  /** Reads again what failed for a batch, and puts the result in its place. */
  async retry(old: Batch): Promise<void> {
    const cleared = { ...old, problem: undefined, failed: undefined };
    if (old.records.length > 0)
      return this.ledger.replace(old, { ...cleared, ...(await this.addDetails(old.records[0])) });
    const listing = await this.loadList(old.source, true);
    if (listing instanceof LoadError) return this.ledger.replace(old, { ...old, problem: listing.message });
    // The failure is cleared last, so that a retry which is cut off is still to be done.
    for (const index of this.findNewRows(listing)) {
      const batch = {
        ...cleared,
        row: old.row + 1 + index,
        marks: [listing.hashes[index]],
        problem: listing.doubt,
      };
      await this.ledger.replace(undefined, {
        ...batch,
        ...(await this.addDetails(listing.records[index].data)),
      });
    }
    await this.ledger.replace(old, cleared);
  }

  /** Returns the user's tab as it stands, if reading on from there can miss nothing. */
  private async readBorrowedTab(): Promise<ListingPage | undefined> {
    const {
      id,
      source,
      reading: { wrapper },
    } = this.job;
    const tab = this.mayBorrowTab ? await this.loader.borrowTab(id, this.by) : undefined;
    this.mayBorrowTab = false;
    if (!tab) return undefined;
    const look = async (): Promise<ListingPage | undefined> => {
      const result = await tab.look();
      const listing =
        result instanceof LoadError ? result : verifyListingPage(wrapper, readListingPage(result, wrapper));
      return listing instanceof LoadError || listing.records.length === 0 ? undefined : listing;
    };
    const listing = await look();
    if (!listing || this.ledger.progress.rows > 0)
      return listing && this.ledger.has(listing.hashes[0]) && !findNextControl(listing, source.control)?.url
        ? listing
        : undefined;
    return source.scrolls && (await tab.scroll(listing.records[0].at.start, 'top')) ? look() : listing;
  }

  private async load(url: string): Promise<ListingPage | LoadError> {
    const {
      source,
      reading: { wrapper },
    } = this.job;
    const isReady = (page: Page): boolean => extractRecords(wrapper, page).length > 0 || saysEmpty(page);
    const result = await this.loader.loadWithRetries(url, { by: this.by, isReady });
    const listing =
      result instanceof LoadError ? result : verifyListingPage(wrapper, readListingPage(result, wrapper));
    if (listing instanceof LoadError && listing.needsUser) throw listing.at(url);
    if (listing instanceof LoadError || source.follows) return listing;
    // Pages that the user listed are all wanted, even two with the same data.
    return { ...listing, hashes: listing.hashes.map((hash) => hashWide(`${url} ${hash}`)) };
  }

  /** `isPromised` says that the page is known to have had records, so that having none in silence is a failure. */
  private async loadList(url: string, isPromised: boolean): Promise<ListingPage | LoadError> {
    const listing = await this.load(url);
    const { profile } = this.job.reading.wrapper;
    return listing instanceof LoadError
      ? listing
      : (findMissingList(listing, { profile, isPromised }) ?? listing);
  }

  private findNewRows({ hashes }: ListingPage): number[] {
    return [...hashes.keys()].filter((index) => !this.ledger.has(hashes[index]));
  }

  /** Counts the pages in a row, up to this one, that bring nothing new. */
  private countIdlePages(listing: ListingPage): number {
    return this.findNewRows(listing).length > 0 ? 0 : this.ledger.progress.pagesWithoutNewRows + 1;
  }

  /** Stores a page's new rows, and with the last of them, where the walk goes next. */
  private async take({ position, control, departure }: WalkStep, listing: ListingPage): Promise<void> {
    const { ledger, job } = this;
    const { pages, rows } = ledger.progress;
    const all = this.findNewRows(listing);
    // A replay passes over what it has read before.
    if (all.length === 0 && !departure) return;
    const pagesWithoutNewRows = departure?.next?.start === position.start ? this.countIdlePages(listing) : 0;
    const fresh = all.slice(0, (job.limits.maxRows ?? Infinity) - rows);
    const promised = Math.max(ledger.progress.promised, control?.pagesLeft ? pages + control.pagesLeft : 0);
    const createBatch = (indexes: readonly number[]): Omit<Batch, 'row'> => ({
      page: pages,
      source: listing.page.url,
      records: indexes.map((index) => listing.records[index].data),
      marks: indexes.map((index) => listing.hashes[index]),
      problem: indexes.length > 0 ? listing.doubt : undefined,
    });
    const singly = job.reading.details ? fresh : [];
    for (const [count, index] of singly.entries()) {
      const batch = { ...createBatch([index]), ...(await this.addDetails(listing.records[index].data)) };
      await ledger.add({ promised, done: pages + (count + 1) / singly.length }, batch);
    }
    const rest = createBatch(fresh.slice(singly.length));
    if (fresh.length < all.length) return ledger.add({}, rest);
    if (!job.reading.details) this.failuresInARow = 0;
    if (departure) rest.marks.push(hashWide(identifyPage(position.url)), listing.fingerprint);
    await ledger.add(
      { ...departure, pagesWithoutNewRows, promised, pages: pages + 1, done: pages + 1 },
      rest,
    );
  }

  /** Notes a page as failed, and goes on if there is a way round it. */
  private async skip({ position: { url }, departure }: WalkStep, error: LoadError): Promise<void> {
    if (this.job.source.follows && !departure?.next) throw error.at(url);
    this.countFailure(error.at(url));
    const { pages } = this.ledger.progress;
    await this.ledger.add(
      { ...departure, pages: pages + 1, done: pages + 1 },
      { page: pages, source: url, records: [], marks: [], problem: error.message, failed: url },
    );
  }

  private async addDetails(record: Data): Promise<Pick<Batch, 'records' | 'problem' | 'failed'>> {
    const { details } = this.job.reading;
    const { data, problem, error }: JoinedRecord = details
      ? await joinDetails(details, record, this.loader)
      : { data: record };
    if (error?.needsUser) throw error;
    if (error) this.countFailure(error);
    else this.failuresInARow = 0;
    return { records: [data], ...(problem === undefined ? {} : { problem, failed: error?.url }) };
  }

  private countFailure({ code, message, url = '' }: LoadError): void {
    if (!ABOUT_ONE_PAGE.includes(code) && ++this.failuresInARow >= MAX_FAILURES_IN_A_ROW)
      throw new LoadError(code, `Page after page fails. ${message}`).at(url);
  }
}
