// The web as the command line reaches it.

import { siteOfUrl } from '../../core/page/addresses.ts';
import { LoadError } from '../../jobs/model/load-error.ts';
import type { LoadedPage, PageRequest, PagesPort } from '../../jobs/model/ports.ts';
import { fetchPage } from '../../network/fetch-page.ts';
import { Chromium } from '../browser/chromium.ts';
import { ChromiumTab, type TabOptions } from '../browser/tab.ts';
import { createHttpClient } from '../http/client.ts';
import { Robots } from '../http/robots.ts';
import { clock } from './clock.ts';

export interface NodePagesOptions extends TabOptions {
  renders: boolean;
  obeysRobots?: boolean;
  signal?: AbortSignal;
}

export class NodePages implements PagesPort {
  readonly createTab: PagesPort['createTab'];
  readonly chromium = new Chromium();
  private readonly client = createHttpClient();
  private readonly robots = new Robots(this.client);
  private readonly lastAsked = new Map<string, number>();

  constructor(private readonly options: NodePagesOptions) {
    const vet = (url: string, request: PageRequest): Promise<void> => this.vet(url, request);
    this.createTab = options.renders ? () => new ChromiumTab(this.chromium, vet, options) : undefined;
  }

  fetch(url: string, request: PageRequest): Promise<LoadedPage> {
    return fetchPage(url, request.validators, { ...this.client, vet: (each) => this.vet(each, request) });
  }

  /** Whoever runs the command has given it leave. */
  findUngranted(): Promise<Set<string>> {
    return Promise.resolve(new Set());
  }

  close(): Promise<void> {
    return this.chromium.close();
  }

  /** It is called for each request, redirects included, and waits out the site's `Crawl-delay`. */
  private async vet(url: string, request: PageRequest): Promise<void> {
    if (!request.allows(url)) throw new LoadError('other-site', `It leads to another site: ${url}`);
    if (!this.options.obeysRobots) return;
    const crawlDelay = await this.robots.check(url);
    await clock.sleep(
      (this.lastAsked.get(siteOfUrl(url)) ?? -Infinity) + crawlDelay - clock.now(),
      this.options.signal,
    );
    this.lastAsked.set(siteOfUrl(url), clock.now());
  }
}
