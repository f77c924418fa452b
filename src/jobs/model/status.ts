// The one list of states that a watch or a collection can be seen in.

import type { Job, JobState } from './job.ts';
import { isCutShort } from './progress.ts';
import { isOverdue } from './schedule.ts';

export type JobStatus =
  | Exclude<JobState['status'], 'ok'>
  | 'starting'
  | 'running'
  | 'ok'
  | 'done'
  | 'at-limit'
  | 'partial'
  | 'overdue'
  | 'paused'
  | 'stopped';

export function statusOf({ state, run, due, isPaused, schedule }: Job, now: number): JobStatus {
  if (isPaused) return 'paused';
  if (state.status === 'needs-permission') return state.status;
  if (run?.phase === 'running') return 'running';
  if (!run && state.checkedAt === undefined) return isOverdue(due, now) ? 'overdue' : 'starting';
  if (run?.phase === 'stopped') return 'stopped';
  if (state.status !== 'ok') return state.status;
  if (isOverdue(due, now)) return 'overdue';
  if (run && (run.progress.problems > 0 || isCutShort(run.progress))) return 'partial';
  if (run?.progress.next) return 'at-limit';
  return run && !schedule ? 'done' : 'ok';
}

export function needsAttention(status: JobStatus): boolean {
  return ['failing', 'signed-out', 'needs-permission', 'broken', 'partial', 'overdue'].includes(status);
}
