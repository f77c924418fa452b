// All that the engine needs from the world. The extension and the command line each implement it.

import type { Change, NoiseOverrides } from '../../core/changes/model/change.ts';
import type { RecordChanges } from '../../core/changes/records.ts';
import type { Outline } from '../../core/page/outline.ts';
import type { NodeId, Page } from '../../core/page/page.ts';
import type { Alert, Webhook } from './alert.ts';
import type { Baseline, NewBaseline } from './baseline.ts';
import type { Collection, Job, JobState } from './job.ts';
import type { Batch, Progress } from './progress.ts';

export interface ClockPort {
  now(): number;
  /** Rejects once the signal is aborted. */
  sleep(milliseconds: number, signal?: AbortSignal): Promise<void>;
}

export interface PageRequest {
  /** Says whether a redirect may lead to an address. A browser hides redirects, and goes by its permissions instead. */
  allows(url: string): boolean;
  validators?: JobState['validators'];
}

export interface LoadedPage {
  page: Page;
  validators?: JobState['validators'];
  /** The `Refresh` header. */
  refresh?: string;
  /** What capturing the page took, without the network. */
  ms?: number;
  /** Whether the browser is not drawing the tab. */
  isHidden?: boolean;
}

export type TabCall = ['look'] | ['press', NodeId] | ['scroll', NodeId, 'on' | 'top'];

/** A browser tab with the steering script in it. It is opened by its first navigation, and again after `close`. */
export interface TabPort {
  navigate(url: string, request: PageRequest): Promise<Pick<LoadedPage, 'refresh'>>;
  /** Gives nothing if the page was left meanwhile, which ends the script. */
  call(call: TabCall): Promise<unknown>;
  close(): Promise<void>;
}

/** Every call has a time limit, and rejects with a `LoadError`. */
export interface PagesPort {
  fetch(url: string, request: PageRequest): Promise<LoadedPage>;
  /** It is absent where there is no browser. */
  createTab?(inWindow: boolean): TabPort;
  /** Gives the user's own tab that a job was started from, if it is still open. It is left at the first navigation. */
  borrowTab?(job: string, inWindow: boolean): Promise<{ url: string; tab: TabPort } | undefined>;
  /** Returns those of some match patterns that the user has not granted. */
  findUngranted(origins: readonly string[]): Promise<Set<string>>;
}

/** The real changes that a run found. */
export interface Comparison {
  changes: Change[];
  records?: RecordChanges;
  /** The text that the changes refer to, if the job keeps pages. */
  outline?: Outline;
}

/** What is stored together with a change to a job, or not at all. */
export interface RunEffects {
  baseline?: NewBaseline;
  alerts?: Alert[];
  comparison?: Comparison;
}

/** A job that is damaged is passed over. The host may be killed between any two calls, but never within one. */
export interface StoragePort {
  readJobs(ids?: readonly string[]): Promise<Job[]>;
  /** Returns the ids of the jobs that are due by then, the longest due first. */
  listDue(until: number): Promise<string[]>;
  /** Returns the first time after this at which a job or an alert is due. */
  findNextDue(after: number): Promise<number>;
  /**
   * Changes jobs as they are now, and drops the rows of the runs that they no longer list. A change that gives nothing
   * leaves its job alone. The effects belong to the first job, and are stored only if a job is. Returns those stored.
   */
  updateJobs(
    ids: readonly string[],
    change: (job: Job) => Job | undefined,
    effects?: RunEffects,
  ): Promise<Job[]>;
  /** Stores a run's progress together with a batch, unless the job has been revised. Says whether it did. */
  saveProgress(job: Collection, progress: Progress, batch?: Batch): Promise<boolean>;
  readBatches(id: string, run: number): AsyncIterable<Batch>;
  /** Returns them oldest first, with nothing in the place of one that is damaged. */
  readBaselines(id: string): Promise<(Baseline | undefined)[]>;
  readNoiseOverrides(url: string): Promise<NoiseOverrides>;
  listUnsentAlerts(): Promise<Alert[]>;
  updateAlerts(ids: readonly string[], change: (alert: Alert) => Partial<Alert>): Promise<void>;
}

export interface WebhookRequest {
  url: string;
  headers: Record<string, string>;
  body: string;
  /** How long the service wants no other message after this one. */
  pauseMs?: number;
}

export interface PostFailure {
  error: string;
  retryAfterMs?: number;
}

export interface DeliveryPort {
  listWebhooks(): Promise<Webhook[]>;
  /** Shows alerts on this computer. Says whether it could. */
  announce(alerts: readonly Alert[]): Promise<boolean>;
  /** Returns the failure, or nothing once the webhook has accepted the message. */
  post(request: WebhookRequest): Promise<PostFailure | undefined>;
  createId(): string;
}

export interface Ports {
  clock: ClockPort;
  pages: PagesPort;
  storage: StoragePort;
  delivery: DeliveryPort;
}
