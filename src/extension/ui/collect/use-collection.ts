import type { Plan } from '../../../jobs/collecting/plan.ts';
import { type Collection, collections, readPlan } from '../../store/collections.ts';
import { useLoaded } from '../hooks/use-loaded.ts';
import { inWorker } from '../worker/client.ts';
import type { Collected } from '../worker/collect-jobs.ts';

/** A collection as it stands. `null` once it is known that there is none. */
export function useCollection(id: string): { collection: Collection; plan: Plan } | null | undefined {
  const load = async (): Promise<{ collection: Collection; plan: Plan } | null> => {
    const collection = await collections.get(id);
    return collection ? { collection, plan: await readPlan(id) } : null;
  };
  return useLoaded(load, [id], { follows: ['collections', 'plans'] });
}

/** The rows so far of the latest run, or those of an earlier one. */
export function useRows({ id, status, run: latest }: Collection, run = latest): Collected | undefined {
  const stage = `${run} ${run === latest && status === 'running'}`;
  const loaded = useLoaded(async () => ({ stage, rows: await inWorker('collected', id, run) }), [id, stage], {
    follows: run === latest ? ['batches'] : undefined,
  });
  // Rows from before the run ended must not pass for the whole.
  return loaded?.stage === stage ? loaded.rows : undefined;
}
