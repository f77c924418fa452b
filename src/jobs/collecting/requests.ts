// Asks for pages politely: only on allowed sites, with a pause for each host, and ever more slowly after a failure.

import { isWebAddress, siteOfUrl } from '../../core/page/addresses.ts';
import type { Page } from '../../core/page/page.ts';
import type { Progress } from './progress.ts';
import { type Arrival, type Failure, Halt, type Tab, type Web } from './web.ts';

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

export type Backoff = Pick<Progress, 'attempts' | 'notBefore'>;

export class Requests {
  private readonly lastAsked = new Map<string, number>();

  /** `keep` stores a back-off, so that it holds across a restart. */
  constructor(
    private readonly web: Web,
    private readonly rules: { sites: readonly string[]; delayMs: number },
    private backoff: Backoff = { attempts: 0, notBefore: 0 },
    private readonly keep: (backoff: Backoff) => Promise<void> = () => Promise.resolve(),
  ) {}

  allows(url: string): boolean {
    return isWebAddress(url) && this.rules.sites.includes(siteOfUrl(url));
  }

  /** Waits for a host's turn. A click or a scroll takes one too, since it makes the page ask its server. */
  async turnOf(url: string): Promise<void> {
    const host = isWebAddress(url) ? siteOfUrl(url) : '';
    const [now, { delayMs }] = [this.web.now(), this.rules];
    // Neither wait can be longer than it was set to be, unless the clock has been put back since.
    const backOff = this.backoff.notBefore - now;
    const pause = Math.min(delayMs, (this.lastAsked.get(host) ?? -Infinity) + delayMs - now);
    await this.web.sleep(Math.max(0, pause, backOff > MAX_WAIT_MS ? 0 : backOff));
    this.lastAsked.set(host, this.web.now());
  }

  /** In a tab, it waits a while for the page to be `isReady`. */
  async get(url: string, tab?: Tab, isReady?: (page: Page) => boolean): Promise<Arrival> {
    if (!this.allows(url))
      return { trouble: { status: 'failing', reason: 'It is on another site.' }, isLasting: true };
    for (;;) {
      const arrival = await this.once(url, tab, isReady);
      const wait = 'trouble' in arrival ? waitAfter(arrival, this.backoff.attempts) : undefined;
      const asked = 'trouble' in arrival ? (arrival.retryAfterMs ?? 0) : 0;
      if (asked > MAX_WAIT_MS)
        throw new Halt(`The site asks Gleaner to wait ${Math.ceil(asked / MAX_WAIT_MS)} hours.`, url);
      if (this.backoff.attempts > 0 || wait !== undefined) {
        this.backoff = {
          attempts: wait === undefined ? 0 : this.backoff.attempts + 1,
          notBefore: this.web.now() + (wait ?? asked),
        };
        await this.keep(this.backoff);
      }
      if (wait === undefined) return arrival;
    }
  }

  /** With no second try. */
  async once(url: string, tab?: Tab, isReady: (page: Page) => boolean = () => true): Promise<Arrival> {
    await this.turnOf(url);
    return tab ? ((await tab.open(url)) ?? this.lookUntil(tab, isReady)) : this.web.fetch(url);
  }

  /** The last sight of the tab, which passes the test unless patience ran out. */
  async lookUntil(
    tab: Tab,
    test: (page: Page) => boolean,
    patienceMs = PATIENCE_MS,
  ): ReturnType<Tab['look']> {
    for (const deadline = this.web.now() + patienceMs; ; await this.web.sleep(POLL_MS)) {
      const sight = await tab.look();
      if ('trouble' in sight || test(sight.page) || this.web.now() >= deadline) return sight;
    }
  }
}

/** Nothing if it is time to give up. */
function waitAfter({ trouble, retryAfterMs, isLasting }: Failure, attempts: number): number | undefined {
  if (isLasting || trouble.status !== 'failing') return undefined;
  if (attempts + 1 >= (retryAfterMs ? MAX_INVITED_ATTEMPTS : MAX_ATTEMPTS)) return undefined;
  return retryAfterMs ?? FIRST_BACK_OFF_MS * 2 ** attempts;
}

/** For the few pages of a watch's check or of a sample, which someone may be waiting for. */
export const BRIEF_DELAY_MS = 300;
