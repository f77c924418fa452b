// The web as the command line reaches it.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Arrival, Web } from '../../core/collecting/web.ts';
import { InputError } from '../../core/errors.ts';
import { isWebAddress, siteAt } from '../../core/page/addresses.ts';
import type { Page } from '../../core/page/page.ts';
import { asArrival, fetchOutcome } from '../../network/outcome.ts';
import { HEADERS } from '../sources/loader.ts';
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
  private readonly robots = new Robots();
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
    return page ? { page } : asArrival(await fetchOutcome(url, {}, HEADERS, this.vet));
  }

  now(): number {
    return Date.now();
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
    if (!isWebAddress(url) || this.sites?.includes(siteAt(url)) === false) {
      throw new InputError(`It leads to another site: ${url}`);
    }
    const crawlDelay = this.options.obeysRobots ? await this.robots.check(url) : 0;
    await this.sleep((this.lastAsked.get(siteAt(url)) ?? 0) + crawlDelay - Date.now());
    this.lastAsked.set(siteAt(url), Date.now());
  };
}
