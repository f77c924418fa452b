// A tab that a watch or a collection reads, clicks and scrolls in: one of Gleaner's own, or one lent by the user.

import browser from 'webextension-polyfill';
import { PRESS_EVENT } from '../../../capture/steering.ts';
import type { Failure, Tab } from '../../../jobs/collecting/web.ts';
import type { NodeId } from '../../../core/page/page.ts';
import { DeadlineError } from '../../../network/deadline.ts';
import { NetworkError, StatusError } from '../../../network/download.ts';
import { failureOf, MOVED } from '../../../network/outcome.ts';
import { readSight } from '../../../network/sight.ts';
import steeredScript from '../../content/steered.ts?iife';
import { injectFile, runScript } from '../../injection.ts';
import { closeOwnTab, loaded, openOwnTab } from './own-tabs.ts';

/** A tab does not show `Retry-After`, and this is about what servers ask for. */
const TOO_MANY_REQUESTS_MS = 30_000;
/** A click may begin to load another page at any moment, which ends the script that is looking. */
const MAX_LOOKS = 3;

type Method = 'look' | 'press' | 'scroll';

export class SteeredTab implements Tab {
  private id: number | undefined;
  private isOwn = false;

  constructor(private readonly inWindow: boolean) {}

  /** Reads on in the user's tab, until an address has to be opened. */
  borrow(tabId: number): void {
    [this.id, this.isOwn] = [tabId, false];
  }

  async open(url: string): Promise<Failure | undefined> {
    try {
      const reused =
        this.isOwn &&
        this.id !== undefined &&
        (await browser.tabs.update(this.id, { url }).catch(() => undefined));
      if (!reused) [this.id, this.isOwn] = [await openOwnTab(url, this.inWindow), true];
      return undefined;
    } catch (error) {
      return failureOf(error);
    }
  }

  async look(): ReturnType<Tab['look']> {
    const tabId = this.id ?? browser.tabs.TAB_ID_NONE;
    try {
      let reply: unknown;
      for (let count = 0; count < MAX_LOOKS && typeof reply !== 'string'; count++) {
        await loaded(tabId).catch(() => Promise.reject(new NetworkError('Its tab was closed.')));
        // The browser withholds the address of a site that Gleaner may not read.
        if (!(await browser.tabs.get(tabId)).url) return MOVED;
        reply = await injectFile(tabId, steeredScript)
          .then(() => this.call('look'))
          .catch((error: unknown) => (error instanceof DeadlineError ? Promise.reject(error) : undefined));
      }
      return readSight(reply);
    } catch (error) {
      // A tab that has hung could load no other address either.
      if (error instanceof DeadlineError) await this.close();
      return {
        ...failureOf(error),
        retryAfterMs: error instanceof StatusError && error.status === 429 ? TOO_MANY_REQUESTS_MS : undefined,
      };
    }
  }

  async press(id: NodeId): Promise<void> {
    // Chromium runs a `javascript:` link only if the click comes from the page's own world.
    const func = (name: string): void => {
      const click = (event: Event): void => {
        const [target] = event.composedPath();
        if (!(target instanceof HTMLElement)) return;
        event.preventDefault();
        target.click();
      };
      addEventListener(name, click, { once: true, capture: true });
    };
    const target = { tabId: this.id ?? browser.tabs.TAB_ID_NONE };
    await runScript({ target, world: 'MAIN', func, args: [PRESS_EVENT] }).catch(() => undefined);
    await this.call('press', id).catch(() => undefined);
  }

  async scroll(id: NodeId, to: 'on' | 'top'): Promise<boolean> {
    return (await this.call('scroll', id, to).catch(() => false)) === true;
  }

  async close(): Promise<void> {
    if (this.isOwn && this.id !== undefined) await closeOwnTab(this.id);
    this.id = undefined;
  }

  private async call(method: Method, ...rest: unknown[]): Promise<unknown> {
    const func = (name: Method, args: unknown[]): unknown =>
      (
        globalThis as unknown as { gleanerSteering: Record<Method, (...all: unknown[]) => unknown> }
      ).gleanerSteering[name](...args);
    const target = { tabId: this.id ?? browser.tabs.TAB_ID_NONE };
    return (await runScript({ target, func, args: [method, rest] })).at(0)?.result;
  }
}
