// Runs one job: gets its pages, reads them, compares that with last time, and stores the outcome with its alerts.

import { reconcileJobs } from './access.ts';
import { applyOutcome, type RunOutcome } from './comparing/outcome.ts';
import { createAlerts } from './delivery/outbox.ts';
import { beginRun, forgetPage } from './model/actions.ts';
import type { JobEvent } from './model/alert.ts';
import { type Collection, isCollection, type Job } from './model/job.ts';
import { LoadError, toLoadError } from './model/load-error.ts';
import type { Comparison, Ports } from './model/ports.ts';
import { type Batch, isAtLimit, type Progress } from './model/progress.ts';
import { isWaiting, nextRunTime } from './model/schedule.ts';
import { checkPages } from './reading/check.ts';
import { type CollectionWriter, collectRows } from './reading/collect.ts';
import { PageLoader } from './source/loader.ts';

export interface RunOptions {
  signal?: AbortSignal;
  /** One that has pages and tabs from planning the job. The runner closes it. */
  loader?: PageLoader;
  /** A longer pause that a server asks for ends this sitting, and the job becomes due after it. */
  maxPauseMs?: number;
  /** Whether the end of a collection that has no schedule is told, because whoever started it has gone away. */
  announcesEnd?: boolean;
  onBatch?: CollectionWriter['onBatch'];
  onProgress?: (progress: Progress) => void;
}

export interface RunReport {
  /** The job as it is stored afterwards. */
  job: Job;
  error?: LoadError;
  comparison?: Comparison;
}

/** Ends a run without saying anything about the job, because it was revised or deleted, or the host has failed. */
class Interruption extends Error {}

/** Returns nothing if the run was cut short, or held back. Rejects only for a fault of the host, such as a full disk. */
export async function runJob(
  job: Job,
  ports: Ports,
  options: RunOptions = {},
): Promise<RunReport | undefined> {
  const { signal, loader = new PageLoader(ports, signal) } = options;
  const { checkedAt = 0, notBefore = 0 } = job.state;
  try {
    if (isWaiting({ since: checkedAt, until: notBefore }, ports.clock.now())) {
      await ports.storage.updateJobs([job.id], (old) =>
        old.due === undefined ? undefined : { ...old, due: notBefore },
      );
      return undefined;
    }
    loader.delayMs = job.limits.delayMs;
    return await new JobRunner(job, ports, options).run(loader);
  } catch (error) {
    if (error instanceof Interruption && error.cause !== undefined) throw error.cause;
    if (error instanceof Interruption || signal?.aborted) return undefined;
    throw error;
  } finally {
    await loader.close();
  }
}

/** Records that a job could not be run at all, which then shows as its state like any other error. */
export function failJob(job: Job, error: LoadError, ports: Ports): Promise<RunReport | undefined> {
  return new JobRunner(job, ports, {}).commit(error);
}

class JobRunner {
  private isFinished = false;

  constructor(
    private job: Job,
    private readonly ports: Ports,
    private readonly options: RunOptions,
  ) {}

  async run(loader: PageLoader): Promise<RunReport | undefined> {
    // A recent toolbar click would let a fetch through, and the job would then fail later on.
    await this.requireAccess();
    const outcome = await this.read(loader).catch((error: unknown) => {
      if (error instanceof Interruption || this.options.signal?.aborted) throw error;
      return toLoadError(error);
    });
    // Access that is revoked in mid-run shows as a bare network error.
    if (outcome instanceof LoadError) await this.requireAccess();
    return this.commit(outcome);
  }

  private async read(loader: PageLoader): Promise<RunOutcome> {
    const { job, ports, options } = this;
    if (!isCollection(job)) return checkPages(job, loader, ports);
    const update: CollectionWriter['update'] = async (change) => {
      const apply = (old: Job): Job | undefined =>
        old.revision === job.revision && isCollection(old) ? change(old) : undefined;
      const [stored] = await this.guard(ports.storage.updateJobs([job.id], apply));
      if (!stored || !isCollection(stored)) throw new Interruption();
      return (this.job = stored);
    };
    const begun =
      job.run.phase === 'running'
        ? job
        : await update((old) => beginRun(old, ports.clock.now()) as Collection);
    const { onBatch } = options;
    return collectRows(begun, loader, ports, {
      update,
      saveProgress: (progress, batch) => this.saveProgress(begun, progress, batch),
      onBatch: onBatch && ((batch) => this.guard(onBatch(batch))),
    });
  }

  private async saveProgress(job: Collection, progress: Progress, batch: Batch | undefined): Promise<void> {
    const { storage, clock } = this.ports;
    // Without access every request fails, and none of those failures is the site's.
    if (batch?.problem !== undefined || progress.attempts > 0) await this.requireAccess();
    if (!(await this.guard(storage.saveProgress(job, progress, batch)))) throw new Interruption();
    this.isFinished = !progress.next || isAtLimit(job.limits, progress);
    this.options.onProgress?.(progress);
    if (progress.notBefore - clock.now() <= (this.options.maxPauseMs ?? Infinity)) return;
    await this.guard(
      storage.updateJobs([job.id], (old) =>
        old.revision === job.revision ? { ...old, due: progress.notBefore } : undefined,
      ),
    );
    throw new Interruption();
  }

  private async requireAccess(): Promise<void> {
    if ((await this.ports.pages.findUngranted(this.job.source.origins)).size === 0) return;
    await this.guard(reconcileJobs(this.ports));
    throw new Interruption();
  }

  /** A failure of the host must not be taken for the job's. */
  private guard<Result>(work: Promise<Result>): Promise<Result> {
    return work.catch((cause: unknown) => Promise.reject(new Interruption('The host failed.', { cause })));
  }

  async commit(outcome: RunOutcome): Promise<RunReport | undefined> {
    const { job, ports } = this;
    const now = ports.clock.now();
    const [current = job] = await ports.storage.readJobs([job.id]);
    const [error, success] = outcome instanceof LoadError ? [outcome, undefined] : [undefined, outcome];
    const applied = applyOutcome(job.state, outcome, now);
    const events = this.chooseEvents(current, applied.events, error);
    // Trouble that nobody was told of needs no notice of its end.
    const state = {
      ...applied.state,
      events: job.state.events + events.length,
      ...(isOneOff(current) && { told: undefined }),
    };
    const pageTitle = success?.baseline?.baseline.pages[0].title ?? '';
    const [url] = job.source.urls;
    const title = current.name || pageTitle || new URL(url).host;
    const alerts = await createAlerts(events, { job: job.id, title, url, count: job.state.events }, ports);
    const phase = error && !this.isFinished ? 'halted' : 'done';
    const change = (old: Job): Job | undefined => {
      if (old.revision !== job.revision) return undefined;
      const isAskedAgain = !old.run && old.due !== job.due && (old.due ?? Infinity) <= now;
      const next = old.schedule && nextRunTime(old.schedule, now, state.failures, error?.retryAfterMs);
      return {
        ...old,
        // Conditions that were edited meanwhile have yet to see the page.
        state: JSON.stringify(old.conditions) === JSON.stringify(job.conditions) ? state : forgetPage(state),
        name: old.name || pageTitle,
        source: { ...old.source, ...success?.source },
        reading: success?.reading ?? old.reading,
        run: old.run && { ...old.run, ...success?.run, phase },
        due: old.isPaused ? undefined : isAskedAgain ? old.due : next,
      };
    };
    const { baseline, comparison } = success ?? {};
    const [stored] = await ports.storage.updateJobs([job.id], change, { alerts, baseline, comparison });
    return stored && { job: stored, error, comparison };
  }

  /** Someone is waiting for a collection that has no schedule, so its end is told in place of notices about its health. */
  private chooseEvents(job: Job, events: readonly JobEvent[], error: LoadError | undefined): JobEvent[] {
    if (!isOneOff(job)) return [...events];
    const { rows = 0, problems = 0 } = job.run?.progress ?? {};
    const result: JobEvent = {
      kind: 'result',
      headline: error?.message ?? `Collected ${rows.toLocaleString('en')} ${rows === 1 ? 'row' : 'rows'}`,
      details: problems > 0 && !error ? ['Some pages have problems, so the table may not be whole.'] : [],
    };
    return [...events.filter(({ kind }) => kind === 'alert'), ...(this.options.announcesEnd ? [result] : [])];
  }
}

function isOneOff({ run, schedule }: Job): boolean {
  return run !== undefined && schedule === undefined;
}
