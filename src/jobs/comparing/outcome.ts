// What a run comes to, and what that does to the job's state. The user hears of each trouble once, and of its end once.

import { InputError } from '../../core/errors.ts';
import type { JobEvent } from '../model/alert.ts';
import type { NewBaseline } from '../model/baseline.ts';
import type { Condition } from '../model/conditions.ts';
import type { Job, JobRun, JobSource, JobState } from '../model/job.ts';
import { LoadError } from '../model/load-error.ts';
import type { Observation } from '../model/observation.ts';
import type { Comparison } from '../model/ports.ts';
import type { JobReading } from '../model/reading.ts';
import { MAX_RETRY_AFTER_MS } from '../model/schedule.ts';
import { checkConditions, evaluate, updateReferences } from './evaluate.ts';

export interface RunSuccess {
  events: JobEvent[];
  /** What the run has learned, such as a new baseline's key. */
  state?: Partial<JobState>;
  comparison?: Comparison;
  baseline?: NewBaseline;
  /** The reading from now on, whose wrapper may have been repaired. */
  reading?: JobReading;
  source?: Partial<JobSource>;
  run?: Partial<JobRun>;
  /** Whether the notice of a repair is among the events, which also says that the job works again. */
  isRepaired?: boolean;
}

export type RunOutcome = RunSuccess | LoadError;

/** One or two failures are a blip. */
const FAILURES_TO_TELL = 3;

const HEADLINES: Record<LoadError['status'], string> = {
  failing: 'Checks are failing',
  'signed-out': 'Needs sign-in',
  'needs-permission': 'Needs permission',
  broken: 'The watch no longer fits the page',
};

export function applyOutcome(
  state: JobState,
  outcome: RunOutcome,
  now: number,
): { state: JobState; events: JobEvent[] } {
  if (outcome instanceof LoadError) return applyError(state, outcome, now);
  const cleared = {
    status: 'ok',
    reason: '',
    url: undefined,
    failures: 0,
    told: undefined,
    notBefore: undefined,
  } as const;
  const recovery: JobEvent = {
    kind: 'notice',
    headline: 'Working again',
    details: ['The page can be checked again.'],
  };
  return {
    state: { ...state, ...outcome.state, ...cleared, checkedAt: now, succeededAt: now },
    events: state.told && !outcome.isRepaired ? [recovery, ...outcome.events] : outcome.events,
  };
}

function applyError(
  state: JobState,
  { status, message, url, retryAfterMs }: LoadError,
  now: number,
): { state: JobState; events: JobEvent[] } {
  const notBefore = retryAfterMs ? now + Math.min(retryAfterMs, MAX_RETRY_AFTER_MS) : undefined;
  const next = {
    ...state,
    status,
    reason: message,
    url,
    notBefore,
    failures: state.failures + 1,
    checkedAt: now,
  };
  const isLasting = status !== 'failing' || (next.failures >= FAILURES_TO_TELL && state.told === undefined);
  return isLasting && state.told !== status
    ? {
        state: { ...next, told: status },
        events: [{ kind: 'notice', headline: HEADLINES[status], details: [message] }],
      }
    : { state: next, events: [] };
}

/** Applies a job's conditions to what has changed. With no condition, any real change alerts. */
export function judgeChanges(
  { conditions: given, state }: Job,
  before: Observation | undefined,
  after: Observation,
  comparison: Comparison,
  now: number,
): Pick<RunSuccess, 'events' | 'state' | 'comparison'> {
  const conditions = given.length > 0 ? given : [{ type: 'change' } as const];
  const alert = before && evaluate(conditions, before, after, comparison, state.references);
  return {
    comparison,
    events: alert ? [{ kind: 'alert', headline: alert.headline, details: alert.details }] : [],
    state: {
      references: updateReferences(conditions, after, state.references, alert?.keys ?? new Set()),
      changedAt: hasChanges(comparison) ? now : state.changedAt,
    },
  };
}

export function hasChanges({ changes, records }: Comparison): boolean {
  return changes.length > 0 || Object.values<unknown[]>({ ...records }).some(({ length }) => length > 0);
}

/** A condition that can never be true would leave a job silent for good. */
export function findConditionError(
  conditions: readonly Condition[],
  observation: Observation,
): LoadError | undefined {
  try {
    checkConditions(conditions, observation);
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return new LoadError('mismatch', error.message);
    throw error;
  }
}
