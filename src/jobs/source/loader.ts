// The one way to load a page: only on allowed sites, with a pause for each host, and ever more slowly after a failure.

import { isWebAddress, siteAt } from '../../core/page/addresses.ts';
import type { Page } from '../../core/page/page.ts';
import type { JobState, LoadMethod } from '../model/job.ts';
import { LoadError, toLoadError } from '../model/load-error.ts';
import type { Ports } from '../model/ports.ts';
import type { Progress } from '../model/progress.ts';
import { findRefreshTarget } from './refresh.ts';
import { type LoadResult, SteeredTab } from './tab.ts';

/** Tries of a page whose server fails without saying for how long. */
const MAX_ATTEMPTS = 3;
/** A server that names a wait is tried more often, since it means to answer in the end. */
const MAX_INVITED_ATTEMPTS = 6;
const FIRST_BACK_OFF_MS = 1000;
/** A longer wait than this is the user's to sit out. */
export const MAX_WAIT_MS = 3_600_000;
/** How long a page that scripts fill in is given to show what is wanted of it. */
const PATIENCE_MS = 6000;
const POLL_MS = 150;
/** Real sites chain two or three, and each load has a time limit of its own. */
const MAX_REFRESHES = 5;

export type Backoff = Pick<Progress, 'attempts' | 'notBefore'>;

/** A listing has to keep its place, so detail pages get a tab of their own. */
type TabUse = 'listing' | 'details';

export interface LoadOptions {
  by: LoadMethod;
  use?: TabUse;
  /** In a tab, the page is given a while to pass this test. */
  isReady?: (page: Page) => boolean;
  validators?: JobState['validators'];
}

export class PageLoader {
  /** Links and redirects may lead only to these. While it is unset they may lead anywhere. */
  sites: readonly string[] | undefined;
  delayMs = 0;
  private backoff: Backoff = { attempts: 0, notBefore: 0 };
  private saveBackoff: ((backoff: Backoff) => Promise<void>) | undefined;
  private readonly lastAsked = new Map<string, number>();
  private readonly tabs = new Map<string, SteeredTab>();
  /** Pages that were fetched to plan a run, so that it need not ask for them again. */
  private readonly spare = new Map<string, LoadResult>();

  constructor(
    private readonly ports: Pick<Ports, 'pages' | 'clock'>,
    private readonly signal?: AbortSignal,
  ) {}

  get hasBrowser(): boolean {
    return this.ports.pages.createTab !== undefined;
  }

  readonly allows = (url: string): boolean =>
    isWebAddress(url) && (this.sites?.includes(siteAt(url)) ?? true);

  /** Goes on from a stored back-off, and stores each later one, so that it holds across a restart. */
  resumeBackoff(backoff: Backoff, save: (backoff: Backoff) => Promise<void>): void {
    [this.backoff, this.saveBackoff] = [backoff, save];
  }

  /** A refusal is kept too, so that the run obeys its `Retry-After` without asking again. */
  keep(url: string, loaded: LoadResult): void {
    this.spare.set(url, loaded);
  }

  /** Returns nothing for a fetch, or where there is no browser. */
  tabFor({ by, use = 'listing' }: LoadOptions): SteeredTab | undefined {
    const { pages, clock } = this.ports;
    const port =
      by === 'fetch' || this.tabs.has(`${use} ${by}`) ? undefined : pages.createTab?.(by === 'window');
    if (port) this.tabs.set(`${use} ${by}`, new SteeredTab(port, clock));
    return this.tabs.get(`${use} ${by}`);
  }

  /** Takes the user's tab as the listing's, if it is still on one of the sites. */
  async borrowTab(job: string, by: LoadMethod): Promise<SteeredTab | undefined> {
    const lent = by === 'fetch' ? undefined : await this.ports.pages.borrowTab?.(job, by === 'window');
    if (!lent || !this.allows(lent.url)) return undefined;
    await this.tabs.get(`listing ${by}`)?.close();
    this.tabs.set(`listing ${by}`, new SteeredTab(lent.tab, this.ports.clock));
    return this.tabFor({ by });
  }

  sleep(milliseconds: number): Promise<void> {
    return this.ports.clock.sleep(milliseconds, this.signal);
  }

  /** Waits for a host's turn. A click or a scroll takes one too, since it makes the page ask its server. */
  async waitForTurn(url: string): Promise<void> {
    const host = isWebAddress(url) ? siteAt(url) : '';
    const due = Math.max(this.backoff.notBefore, (this.lastAsked.get(host) ?? -Infinity) + this.delayMs);
    await this.sleep(Math.max(0, due - this.ports.clock.now()));
    this.lastAsked.set(host, this.ports.clock.now());
  }

  /** Tries once, and goes past any pages that only send the reader on. */
  async load(first: string, options: LoadOptions): Promise<LoadResult> {
    const spare = this.spare.get(first);
    this.spare.delete(first);
    if (spare && (options.by === 'fetch' || spare instanceof LoadError)) return spare;
    let hasReloaded = false;
    for (let [url, refreshes] = [first, 0]; refreshes <= MAX_REFRESHES; refreshes++) {
      if (!this.allows(url)) return new LoadError('other-site', `It leads to another site: ${url}`);
      await this.waitForTurn(url);
      const result = await this.loadAddress(
        url,
        refreshes > 0 ? { ...options, validators: undefined } : options,
      );
      // A run that is stopped in mid-request has not seen the page fail.
      this.signal?.throwIfAborted();
      if (result instanceof LoadError) return result;
      const target = findRefreshTarget(result.page, result.refresh);
      const reloads = target === result.page.url;
      // Validators would be sent to the page with the refresh, which stays the same while its target changes.
      if (!target || (reloads && hasReloaded)) return refreshes > 0 ? { ...result, validators: {} } : result;
      [url, hasReloaded] = [target, reloads];
    }
    return new LoadError('refused', 'The page redirects without end.');
  }

  /** Throws if the site asks for a longer pause than a run sits out. */
  async loadWithRetries(url: string, options: LoadOptions): Promise<LoadResult> {
    for (;;) {
      const result = await this.load(url, options);
      const wait = result instanceof LoadError ? findWait(result, this.backoff.attempts) : undefined;
      const asked = result instanceof LoadError ? (result.retryAfterMs ?? 0) : 0;
      if (asked > MAX_WAIT_MS)
        throw new LoadError(
          'server',
          `The site asks Gleaner to wait ${Math.ceil(asked / MAX_WAIT_MS)} hours.`,
          asked,
        ).at(url);
      if (this.backoff.attempts > 0 || wait !== undefined) {
        const attempts = wait === undefined ? 0 : this.backoff.attempts + 1;
        this.backoff = { attempts, notBefore: this.ports.clock.now() + (wait ?? asked) };
        await this.saveBackoff?.(this.backoff);
      }
      if (wait === undefined) return result;
    }
  }

  /** Returns the last look at the tab, which passes the test unless patience ran out. */
  async lookUntil(
    tab: SteeredTab,
    test: (page: Page) => boolean,
    patienceMs = PATIENCE_MS,
  ): Promise<LoadResult> {
    for (const deadline = this.ports.clock.now() + patienceMs; ; await this.sleep(POLL_MS)) {
      const result = await tab.look();
      if (result instanceof LoadError || test(result.page) || this.ports.clock.now() >= deadline)
        return result;
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.tabs.values()].map((tab) => tab.close()));
  }

  private async loadAddress(url: string, options: LoadOptions): Promise<LoadResult> {
    const { isReady = (): boolean => true, validators } = options;
    const [tab, request] = [this.tabFor(options), { allows: this.allows, validators }];
    if (!tab)
      return this.ports.pages.fetch(url, request).catch((error: unknown) => toLoadError(error, 'unreadable'));
    const opened = await tab.open(url, request);
    if (opened instanceof LoadError) return opened;
    const result = await this.lookUntil(tab, isReady);
    return result instanceof LoadError ? result : { ...result, ...opened };
  }
}

/** Returns how long to wait before the next try, or nothing if it is time to give up. */
function findWait({ isTransient, retryAfterMs }: LoadError, attempts: number): number | undefined {
  if (!isTransient || attempts + 1 >= (retryAfterMs ? MAX_INVITED_ATTEMPTS : MAX_ATTEMPTS)) return undefined;
  return retryAfterMs ?? FIRST_BACK_OFF_MS * 2 ** attempts;
}
