// What the user can do to a job. Each action is a pure change, which a host applies to the job as it is stored now.

import { runsToKeep, type RunSummary, supersedes } from './earlier-runs.ts';
import type { Job, JobLimits, JobRun, JobSettings, JobState } from './job.ts';
import { createProgress, type Progress } from './progress.ts';
import { withRepairUndone } from './reading.ts';
import { nextRunTime, type Schedule } from './schedule.ts';

export const JOB_ACTIONS = [
  'run',
  'pause',
  'resume',
  'stop',
  'retry',
  'undo-repair',
  'allow-repair',
] as const;
export type JobAction = (typeof JOB_ACTIONS)[number];

export function applyAction(job: Job, action: JobAction, now: number): Job {
  const { run, reading, state } = job;
  const isRunning = run?.phase === 'running';
  if (action === 'run') {
    if (isRunning && !job.isPaused) return job;
    return run
      ? wake(beginRun(cancelRun(job), now), now)
      : { ...job, due: now, state: { ...state, notBefore: undefined } };
  }
  if (action === 'pause') {
    // A run may have ended just as the user clicked, and then there is nothing to pause.
    if (!isRunning && !job.schedule) return job;
    return { ...(run ? cancelRun(job) : job), isPaused: true, due: undefined };
  }
  if (action === 'stop') {
    if (!run || run.phase === 'done') return job;
    const due = job.schedule && nextRunTime(job.schedule, now);
    return {
      ...cancelRun(job),
      isPaused: false,
      due,
      state: clearError(state),
      run: { ...run, phase: 'stopped' },
    };
  }
  if (action === 'resume' && (!run || (job.isPaused && !isRunning)))
    return { ...job, isPaused: false, due: now };
  if (action === 'resume' || action === 'retry') {
    if (!run || (isRunning && !job.isPaused)) return job;
    const limits = action === 'resume' ? raiseLimits(job.limits, run.progress) : job.limits;
    return continueRun({ ...job, limits }, action === 'retry', now);
  }
  const changed =
    action === 'undo-repair' || reading.kind === 'page'
      ? withRepairUndone(reading)
      : { ...reading, isFixed: false };
  const revised = { ...cancelRun(job), reading: changed, state: forgetPage(state) };
  return run ? wake(beginRun(revised, now), now) : { ...revised, due: job.isPaused ? undefined : now };
}

/** Takes up a collection's latest run where it ended. */
export function continueRun(job: Job, retries: boolean, now: number): Job {
  return job.run
    ? wake({ ...job, run: { ...job.run, phase: 'running', retries: retries || job.run.retries } }, now)
    : job;
}

export interface JobEdit extends Partial<Omit<JobSettings, 'schedule'>> {
  /** `null` takes the schedule away. */
  schedule?: Schedule | null;
  allowsWindow?: boolean;
}

/** Changes only what the edit holds. */
export function applyEdit(job: Job, edit: JobEdit, now: number): Job {
  const { source, state, run } = job;
  const { name = job.name, conditions = job.conditions, allowsWindow = source.allowsWindow } = edit;
  const schedule = edit.schedule === undefined ? job.schedule : (edit.schedule ?? undefined);
  const edited = {
    ...job,
    name,
    conditions,
    schedule,
    source: { ...source, allowsWindow },
    // New conditions have to see the page once, even if it has not changed.
    state: edit.conditions ? forgetPage(state) : state,
  };
  // Another way of loading sees other text, so it starts from a baseline of its own.
  const startsAfresh = allowsWindow ? !source.allowsWindow && source.differs : source.loadBy === 'window';
  if (startsAfresh && !run) {
    const due = job.isPaused ? undefined : now;
    return {
      ...cancelRun(edited),
      source: { ...edited.source, loadBy: undefined },
      state: forgetPage(state),
      due,
    };
  }
  const lastRunAt = state.checkedAt ?? run?.startedAt;
  const isIdle = run?.phase !== 'running' && state.status !== 'needs-permission';
  if (edit.schedule === undefined || !isIdle || lastRunAt === undefined) return edited;
  const isPaused = job.isPaused && schedule !== undefined;
  return {
    ...edited,
    isPaused,
    due: schedule && !isPaused ? Math.max(now, nextRunTime(schedule, lastRunAt)) : undefined,
  };
}

/** Starts a collection's next run, and lets go of the past ones that are no longer worth keeping. */
export function beginRun(job: Job, now: number): Job {
  const { run } = job;
  if (!run) return job;
  const all = [...run.earlier, summariseRun(run)];
  const kept = runsToKeep(all);
  const earlier = all.filter((each) => kept.includes(each) || each.run === run.baseline);
  const fresh = {
    number: run.number + 1,
    startedAt: now,
    progress: createProgress(job.source.urls),
    retries: false,
    isRepaired: false,
    comparedWith: undefined,
  };
  return { ...job, run: { ...run, ...fresh, phase: 'running', earlier } };
}

/** A run that left its listing early has a note that says why, which counts as a problem. */
export function summariseRun({
  number,
  startedAt,
  phase,
  progress: { rows, problems, note },
}: JobRun): RunSummary {
  return {
    run: number,
    startedAt,
    isFinished: phase === 'done',
    rows,
    problems: problems + Number(note !== undefined),
  };
}

/** Returns the best earlier run, unless the latest is at least as good. */
export function findBetterRun(run: JobRun): RunSummary | undefined {
  return run.earlier.find((each) => !supersedes(summariseRun(run), each));
}

/** Returns the numbers of the runs whose rows a change to a job lets go of. */
export function listDroppedRuns(old: Job, changed: Job): number[] {
  const numbers = ({ run }: Job): number[] =>
    run ? [run.number, ...run.earlier.map((each) => each.run)] : [];
  return numbers(old).filter((number) => !numbers(changed).includes(number));
}

export function cancelRun(job: Job): Job {
  return { ...job, revision: job.revision + 1 };
}

/** With no key and no validators, the next check reads the page whether or not it has changed. */
export function forgetPage(state: JobState): JobState {
  return { ...state, baselineKey: undefined, validators: {} };
}

function clearError(state: JobState): JobState {
  return { ...state, status: 'ok', reason: '', url: undefined, notBefore: undefined };
}

function wake(job: Job, now: number): Job {
  return { ...job, isPaused: false, due: now, state: clearError(job.state) };
}

/** Going on from a limit allows as much again. */
function raiseLimits({ maxPages, maxRows, delayMs }: JobLimits, { pages, rows }: Progress): JobLimits {
  const raise = (limit: number | undefined, count: number): number | undefined =>
    limit !== undefined && count >= limit ? 2 * limit : limit;
  return { delayMs, maxPages: raise(maxPages, pages), maxRows: raise(maxRows, rows) };
}
