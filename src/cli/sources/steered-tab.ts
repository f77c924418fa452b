// A tab of the installed browser that a run can click and scroll in.

import { setTimeout as sleep } from 'node:timers/promises';
import type { CDPSession, Page as BrowserTab } from 'playwright-core';
import type { Failure, Tab } from '../../jobs/collecting/web.ts';
import { InputError } from '../../core/errors.ts';
import type { NodeId } from '../../core/page/page.ts';
import { DeadlineError, withDeadline } from '../../network/deadline.ts';
import { LOAD_TIMEOUT_MS, NetworkError, StatusError, type Vet } from '../../network/download.ts';
import { failureOf } from '../../network/outcome.ts';
import { readSight } from '../../network/sight.ts';
import inPage from './in-page.ts?bundle';
import { causeOf, closeQuietly, evaluateApart, readRetryAfter, type Renderer } from './renderer.ts';

const RETRY_MS = 100;

export class SteeredTab implements Tab {
  private opened: Promise<{ tab: BrowserTab; session: CDPSession }> | undefined;

  constructor(
    private readonly renderer: Renderer,
    private readonly vet: Vet,
  ) {}

  async open(url: string): Promise<Failure | undefined> {
    try {
      await this.vet(url);
      const { tab } = await this.connect();
      const response = await tab.goto(url, { waitUntil: 'domcontentloaded', timeout: LOAD_TIMEOUT_MS });
      // A 403 may be a challenge, which only its page shows.
      if (response && response.status() >= 400 && response.status() !== 403)
        throw new StatusError(response.status(), response.statusText(), readRetryAfter(response));
      // Vetting takes a turn at the host, so an address that has had its turn is not vetted again.
      if (tab.url() !== new URL(url).href) await this.vet(tab.url());
      return undefined;
    } catch (error) {
      if (!(error instanceof InputError)) await this.discard();
      return failureOf(
        error instanceof InputError
          ? error
          : new NetworkError(`The browser could not load the page: ${causeOf(error)}.`),
      );
    }
  }

  /** A click may have begun to load another page, which ends the script. Then it looks again. */
  async look(): ReturnType<Tab['look']> {
    for (
      const deadline = performance.now() + LOAD_TIMEOUT_MS;
      this.opened && performance.now() < deadline;
      await sleep(RETRY_MS)
    ) {
      const reply = await this.call('look()').catch(() => undefined);
      try {
        if (reply !== undefined) return readSight(reply);
      } catch (error) {
        return failureOf(error);
      }
    }
    return failureOf(new NetworkError('The page stopped responding.'));
  }

  async press(id: NodeId): Promise<void> {
    await this.call(`press(${id})`).catch(() => undefined);
  }

  async scroll(id: NodeId, to: 'on' | 'top'): Promise<boolean> {
    return (await this.call(`scroll(${id}, '${to}')`).catch(() => false)) === true;
  }

  private connect(): NonNullable<SteeredTab['opened']> {
    return (this.opened ??= this.renderer.openTab().then(async (tab) => ({
      tab,
      session: await withDeadline(tab.context().newCDPSession(tab), LOAD_TIMEOUT_MS),
    })));
  }

  /** A page that blocks its thread would hold up every later page in its tab, so the next one gets a new tab. */
  private async discard(): Promise<void> {
    const opened = await this.opened?.catch(() => undefined);
    this.opened = undefined;
    if (opened) await closeQuietly(opened.tab);
  }

  /** A world with a name is made once for each document, so the script keeps its state between calls. */
  private async call(method: string): Promise<unknown> {
    if (!this.opened) return undefined;
    const { session } = await this.opened;
    const expression = `(globalThis.steering ??= ${inPage}.steering).${method}`;
    try {
      return await withDeadline(evaluateApart(session, expression), LOAD_TIMEOUT_MS);
    } catch (error) {
      if (error instanceof DeadlineError) await this.discard();
      throw error;
    }
  }
}
