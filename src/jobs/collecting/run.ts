// A run, from page to page. It may be cut off between any two writes: it then reads the page that it was on again,
// and skips the rows that it has.

import { identifyPage } from '../../core/changes/addresses.ts';
import { saysEmpty } from '../../core/wrappers/verification/error-pages.ts';
import { needsUser } from '../trouble.ts';
import type { Page } from '../../core/page/page.ts';
import type { Data } from '../../core/tables/table.ts';
import { withDetails } from './details.ts';
import { type Leaf, readLeaf, turn, verified, wayOnFrom } from './leaf.ts';
import { Ledger, type Store } from './ledger.ts';
import { hashWide } from '../../core/changes/identity.ts';
import type { NextPageControl } from '../../core/paging/next-control.ts';
import type { Plan } from './plan.ts';
import { type Batch, isAtLimit, type Progress } from './progress.ts';
import { extractRecords } from '../../core/wrappers/records.ts';
import { Requests } from './requests.ts';
import { type Failure, Halt, type Tab, type Web } from './web.ts';

type Position = NonNullable<Progress['next']>;

export const NEEDS_BROWSER = 'The next page is behind a button, which takes a browser to click.';
const CLICK_IN_VAIN = 'The last click for a next page brought nothing new.';
/** A listing that shifts while it is read can repeat a page or two. More with nothing new are a loop. */
const MAX_BARREN_PAGES = 3;
/** After so many failures in a row it is the site that is down, and going on would only mark every row. */
const MAX_FAILURES_IN_A_ROW = 5;

export class Run {
  private readonly requests: Requests;
  private readonly ledger: Ledger;
  private readonly tab: Tab | undefined;
  private failuresInARow = 0;

  constructor(
    private readonly plan: Plan,
    progress: Progress,
    private readonly web: Web,
    store: Store,
  ) {
    const rules = { sites: plan.sites, delayMs: plan.limits.delayMs };
    this.ledger = new Ledger(progress, store, web);
    this.requests = new Requests(web, rules, progress, ({ attempts, notBefore }) =>
      this.ledger.write({ attempts, notBefore }),
    );
    this.tab = plan.inTab ? web.tab?.('listing') : undefined;
  }

  get progress(): Progress {
    return this.ledger.progress;
  }

  /** To the end or to a limit. Throws a `Halt` where the user is needed. */
  async go(): Promise<void> {
    while (this.progress.next && !isAtLimit(this.plan, this.progress)) await this.visit(this.progress.next);
  }

  /** Reads again what failed for a batch, and puts the result in its place. */
  async retry(old: Batch): Promise<void> {
    const cleared = { ...old, problem: undefined, failed: undefined };
    if (old.records.length > 0)
      return this.ledger.replace(old, { ...cleared, ...(await this.joined(old.records[0])) });
    const leaf = await this.load(old.source);
    if ('trouble' in leaf) return this.ledger.replace(old, { ...old, problem: leaf.trouble.reason });
    // The failure is cleared last, so that a retry which is cut off is still to be done.
    for (const index of this.freshIn(leaf)) {
      const batch = { ...cleared, row: old.row + 1 + index, marks: [leaf.marks[index]], problem: leaf.doubt };
      await this.ledger.replace(undefined, { ...batch, ...(await this.joined(leaf.records[index].data)) });
    }
    await this.ledger.replace(old, cleared);
  }

  /** Reads an address, and as many further pages as clicks and scrolling bring without leaving it. */
  private async visit(position: Position): Promise<void> {
    const { plan, tab } = this;
    let leaf = (await this.shownAlready()) ?? (await this.load(position.url));
    if ('trouble' in leaf) return this.skip(position, leaf.trouble.reason);
    for (const shown = new Set<number>(); ;) {
      const way = plan.follows ? wayOnFrom(plan, leaf) : undefined;
      const canTurn = way ? !way.url : plan.follows && plan.scrolls;
      if (!tab || !canTurn || shown.has(leaf.fingerprint)) return this.take(leaf, way, position);
      shown.add(leaf.fingerprint);
      await this.take(leaf, way, undefined);
      if (isAtLimit(plan, this.progress)) return;
      const turned = await turn(plan, this.requests, tab, leaf, way);
      if (!turned && way && way.pagesLeft > 1) throw new Halt(CLICK_IN_VAIN, position.url, true);
      // Many a last page keeps its button, but so does a page whose server has stalled.
      if (!turned) return this.ledger.write({ next: this.nextStart(position), note: way && CLICK_IN_VAIN });
      leaf = 'trouble' in turned ? turned : verified(plan, turned, position.url);
      if ('trouble' in leaf) throw new Halt(leaf.trouble.reason, position.url, true);
    }
  }

  /** The tab as it stands, if reading on from there can miss nothing. */
  private async shownAlready(): Promise<Leaf | undefined> {
    const { plan, tab, progress } = this;
    if (!tab || !(await this.web.isOnListing?.())) return undefined;
    const look = async (): Promise<Leaf | undefined> => {
      const sight = await tab.look();
      const leaf = 'page' in sight ? verified(plan, readLeaf(plan, sight.page), sight.page.url) : sight;
      return 'page' in leaf && leaf.records.length > 0 ? leaf : undefined;
    };
    const leaf = await look();
    if (!leaf || progress.rows > 0)
      return leaf && this.ledger.has(leaf.marks[0]) && !wayOnFrom(plan, leaf)?.url ? leaf : undefined;
    return plan.scrolls && (await tab.scroll(leaf.records[0].at.start, 'top')) ? look() : leaf;
  }

  private async load(url: string): Promise<Leaf | Failure> {
    const isFilled = (page: Page): boolean =>
      extractRecords(this.plan.wrapper, page).length > 0 || saysEmpty(page);
    const arrival = await this.requests.get(url, this.tab, isFilled);
    if ('trouble' in arrival && needsUser(arrival.trouble)) throw new Halt(arrival.trouble.reason, url);
    if ('trouble' in arrival) return arrival;
    const leaf = readLeaf(this.plan, arrival.page);
    // Pages that the user listed are all wanted, even two with the same data.
    const marks = this.plan.follows ? leaf.marks : leaf.marks.map((mark) => hashWide(`${url} ${mark}`));
    return verified(this.plan, { ...leaf, marks }, url);
  }

  private freshIn({ marks }: Leaf): number[] {
    return [...marks.keys()].filter((index) => !this.ledger.has(marks[index]));
  }

  /** Stores a page's new rows. With a `position`, the run then leaves it. */
  private async take(
    leaf: Leaf,
    way: NextPageControl | undefined,
    position: Position | undefined,
  ): Promise<void> {
    const { pages, rows } = this.progress;
    const all = this.freshIn(leaf);
    // A replay passes over what it has read before.
    if (all.length === 0 && !position) return;
    const fresh = all.slice(0, (this.plan.limits.maxRows ?? Infinity) - rows);
    const promised = Math.max(this.progress.promised, way?.pagesLeft ? pages + way.pagesLeft : 0);
    const batchOf = (indexes: readonly number[]): Omit<Batch, 'row'> => ({
      page: pages,
      source: leaf.page.url,
      records: indexes.map((index) => leaf.records[index].data),
      marks: indexes.map((index) => leaf.marks[index]),
      problem: indexes.length > 0 ? leaf.doubt : undefined,
    });
    const singly = this.plan.details ? fresh : [];
    for (const [count, index] of singly.entries()) {
      const batch = { ...batchOf([index]), ...(await this.joined(leaf.records[index].data)) };
      await this.ledger.add({ promised, done: pages + (count + 1) / singly.length }, batch);
    }
    const rest = batchOf(fresh.slice(singly.length));
    if (fresh.length < all.length) return this.ledger.add({}, rest);
    if (!this.plan.details) this.failuresInARow = 0;
    const onward = position && this.onwardFrom(position, leaf, way, all.length > 0);
    if (position) rest.marks.push(hashWide(identifyPage(position.url)), leaf.fingerprint);
    await this.ledger.add({ ...onward, promised, pages: pages + 1, done: pages + 1 }, rest);
  }

  private onwardFrom(
    position: Position,
    leaf: Leaf,
    way: NextPageControl | undefined,
    hasNews: boolean,
  ): Partial<Progress> {
    const barren = hasNews ? 0 : this.progress.barren + 1;
    const leave = (note = this.progress.note): Partial<Progress> => ({
      next: this.nextStart(position),
      barren: 0,
      note,
    });
    if (!way || leaf.records.length === 0 || this.ledger.has(leaf.fingerprint) || barren >= MAX_BARREN_PAGES)
      return leave();
    if (!way.url) return leave(this.tab ? undefined : NEEDS_BROWSER);
    const target = identifyPage(way.url);
    if (this.ledger.has(hashWide(target)) || [position.url, leaf.page.url].map(identifyPage).includes(target))
      return leave();
    if (!this.requests.allows(way.url)) return leave(`The next page is on another site: ${way.url}`);
    return { next: { start: position.start, url: way.url, after: way.afterNext }, barren };
  }

  private nextStart({ start }: Position): Position | undefined {
    const url = this.plan.addresses.at(start + 1);
    return url === undefined ? undefined : { start: start + 1, url };
  }

  /** Notes a page as failed, and goes on if there is a way round it. */
  private async skip(position: Position, problem: string): Promise<void> {
    const { url, start, after } = position;
    const next = after ? { start, url: after } : this.nextStart(position);
    if (this.plan.follows && !next) throw new Halt(problem, url, true);
    this.countFailure(problem, url);
    const { pages } = this.progress;
    await this.ledger.add(
      { next, pages: pages + 1, done: pages + 1 },
      { page: pages, source: url, records: [], marks: [], problem, failed: url },
    );
  }

  private async joined(record: Data): Promise<Pick<Batch, 'records' | 'problem' | 'failed'>> {
    const { details } = this.plan;
    const { data, ...trouble } = details
      ? await withDetails(details, record, this.requests, this.web)
      : { data: record };
    if ('failed' in trouble && trouble.failed) this.countFailure(trouble.problem ?? '', trouble.failed);
    else this.failuresInARow = 0;
    return { records: [data], ...trouble };
  }

  /** Pages that are gone say nothing about the rest of the site. */
  private countFailure(problem: string, url: string): void {
    if (
      !/\b(?:404|410)\b|not found|robots\.txt|not an HTML/i.test(problem) &&
      ++this.failuresInARow >= MAX_FAILURES_IN_A_ROW
    )
      throw new Halt(`Page after page fails. ${problem}`, url, true);
  }
}
