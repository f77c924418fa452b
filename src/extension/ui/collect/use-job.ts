import type { Collection, Job } from '../../../jobs/model/job.ts';
import { jobs } from '../../store/jobs.ts';
import { useLoaded } from '../hooks/use-loaded.ts';
import { inWorker } from '../worker/client.ts';
import type { Collected } from '../worker/collect-tasks.ts';

/** Returns a job as it stands, and `null` once it is known that there is none. */
export function useJob(id: string): Job | null | undefined {
  return useLoaded(async () => (await jobs.get(id)) ?? null, [id], { follows: ['jobs'] });
}

/** Returns the rows so far of the latest run, or those of an earlier one. */
export function useRows({ id, run: latest }: Collection, run = latest.number): Collected | undefined {
  const isGrowing = run === latest.number && latest.phase === 'running';
  // A retry can begin and end between two readings of the job, and then only its progress shows that the rows are new.
  const { rows, problems, workedMs } = latest.progress;
  const outcome = run === latest.number && !isGrowing ? [rows, problems, workedMs].join() : '';
  // Rows from before the run ended must not pass for the whole, so its end is one of the inputs.
  return useLoaded(() => inWorker('collected', id, run), [id, run, isGrowing, outcome], {
    follows: isGrowing ? ['batches'] : undefined,
  });
}
