// The web as the command line reaches it.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Arrival, Web } from '../../jobs/collecting/web.ts';
import { InputError } from '../../core/errors.ts';
import { isWebAddress, siteOfUrl } from '../../core/page/addresses.ts';
import type { Page } from '../../core/page/page.ts';
import type { Outcome, State } from '../../jobs/watching/check.ts';
import { asArrival, fetchOutcome } from '../../network/outcome.ts';
import { steadyNow } from '../clock.ts';
import { createHttpClient } from '../http/client.ts';
import { Renderer } from '../sources/renderer.ts';
import { SteeredTab } from '../sources/steered-tab.ts';
import { Robots } from './robots.ts';

export interface WebOptions {
  renders: boolean;
  obeysRobots: boolean;
  signal?: AbortSignal;
}

export class NodeWeb implements Web {
  /** Redirects may lead only to these. Until they are set, anywhere: the user's own address may have moved. */
  sites: readonly string[] | undefined;
  readonly tab: Web['tab'];
  private readonly renderer = new Renderer();
  private readonly client = createHttpClient();
  private readonly robots = new Robots(this.client);
  private readonly lastAsked = new Map<string, number>();
  /** Pages that were read to make the plan, so that the run need not ask for them again. */
  private readonly spare = new Map<string, Page>();

  constructor(private readonly options: WebOptions) {
    const tabs = {
      listing: new SteeredTab(this.renderer, this.vet),
      details: new SteeredTab(this.renderer, this.vet),
    };
    this.tab = options.renders ? (use) => tabs[use] : undefined;
  }

  keep(url: string, page: Page): void {
    if (!this.tab) this.spare.set(url, page);
  }

  async fetch(url: string): Promise<Arrival> {
    const page = this.spare.get(url);
    this.spare.delete(url);
    return page ? { page } : asArrival(await this.fetchIfChanged(url, {}));
  }

  async fetchIfChanged(url: string, validators: State['validators']): Promise<Outcome> {
    const outcome = await fetchOutcome(url, validators, { ...this.client, vet: this.vet });
    // A run that is stopped during a pause has not seen the page fail.
    if ('trouble' in outcome) this.options.signal?.throwIfAborted();
    return outcome;
  }

  now(): number {
    return steadyNow();
  }

  async sleep(milliseconds: number): Promise<void> {
    const { signal } = this.options;
    signal?.throwIfAborted();
    if (milliseconds > 0) await sleep(milliseconds + 1, undefined, { signal });
  }

  close(): Promise<void> {
    return this.renderer.close();
  }

  private readonly vet = async (url: string): Promise<void> => {
    if (!isWebAddress(url) || this.sites?.includes(siteOfUrl(url)) === false) {
      throw new InputError(`It leads to another site: ${url}`);
    }
    const crawlDelay = this.options.obeysRobots ? await this.robots.check(url) : 0;
    await this.sleep((this.lastAsked.get(siteOfUrl(url)) ?? -Infinity) + crawlDelay - this.now());
    this.lastAsked.set(siteOfUrl(url), this.now());
  };
}
