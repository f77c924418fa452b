// Watches and collections as they are before their first run.

import { isWebAddress, siteOfUrl } from '../../core/page/addresses.ts';
import type { Collection, Job, JobLimits, JobSettings, JobSource, JobState, LoadMethod } from './job.ts';
import { createProgress } from './progress.ts';
import type { JobReading, WrapperReading } from './reading.ts';

/** This is about the pace of a quick reader, which no server minds. */
export const DEFAULT_DELAY_MS = 1000;

/** This is the pause between the few pages of a watch's check or of a sample, which someone may be waiting for. */
export const BRIEF_DELAY_MS = 300;

/** More pages make a check slow and its baseline heavy; a collection is the tool for that. */
export const MAX_WATCHED_PAGES = 20;

export const INITIAL_STATE: JobState = {
  status: 'ok',
  reason: '',
  failures: 0,
  events: 0,
  validators: {},
  references: {},
};

/**
 * Returns the match pattern that a browser grants for an address. Firefox grants one with a port, and then
 * matches nothing by it.
 * https://bugzilla.mozilla.org/show_bug.cgi?id=1362809
 */
export function toMatchPattern(url: string): string {
  const { protocol, hostname } = new URL(url);
  return `${protocol}//${hostname}/*`;
}

/** Lets a source lead to the sites of some further addresses. */
export function withSitesOf(source: JobSource, addresses: readonly string[]): JobSource {
  const urls = addresses.filter(isWebAddress);
  return {
    ...source,
    sites: [...new Set([...source.sites, ...urls.map(siteOfUrl)])],
    origins: [...new Set([...source.origins, ...urls.map(toMatchPattern)])],
  };
}

export function createSource(urls: string[], options: Partial<JobSource> = {}): JobSource {
  const plain = {
    follows: false,
    scrolls: false,
    allowsWindow: false,
    expected: [],
    differs: false,
    sites: [],
    origins: [],
  };
  return withSitesOf({ urls, ...plain, ...options }, urls);
}

export interface WatchOptions extends JobSettings {
  id: string;
  url: string;
  reading: JobReading;
  /** How many of a listing's pages it covers. */
  pages?: number;
  expected?: string[][];
  loadBy?: LoadMethod;
}

export function createWatch({ url, pages = 1, expected = [], loadBy, ...job }: WatchOptions): Job {
  return {
    ...job,
    source: createSource([url], { follows: pages > 1, expected, loadBy }),
    limits: { maxPages: pages, delayMs: BRIEF_DELAY_MS },
    isPaused: false,
    revision: 0,
    state: INITIAL_STATE,
  };
}

/** What a collection reads, and from where. */
export interface CollectionPlan {
  source: JobSource;
  reading: WrapperReading;
  limits: JobLimits;
}

export function createCollection(id: string, name: string, plan: CollectionPlan, now: number): Collection {
  const progress = createProgress(plan.source.urls);
  const run = {
    number: 0,
    startedAt: now,
    phase: 'running' as const,
    progress,
    retries: false,
    isRepaired: false,
    earlier: [],
  };
  return { id, name, ...plan, conditions: [], isPaused: false, revision: 0, state: INITIAL_STATE, run };
}
