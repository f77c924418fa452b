import type { Plan } from '../../../core/collecting/plan.ts';
import { type Collection, collectionNews, readCollection, readPlan } from '../../store/collections.ts';
import { useLoaded } from '../use-loaded.ts';
import { useNews } from '../use-news.ts';
import { inWorker } from '../worker/client.ts';
import type { Collected } from '../worker/collect-jobs.ts';

/** Reading a long table takes a moment, so a running one is read again only this often. */
const TABLE_GAP_MS = 1500;

/** A collection as it stands, with its rows so far. `null` once it is known that there is none. */
export function useCollection(
  id: string,
): { collection: Collection; plan: Plan; rows: Collected | undefined } | null | undefined {
  const collection = useLoaded(async () => (await readCollection(id)) ?? null, [id, useNews(collectionNews)]);
  const { run, status } = collection ?? {};
  const plan = useLoaded(async () => (collection ? readPlan(id) : undefined), [id, status]);
  const tick = useNews(collectionNews, TABLE_GAP_MS);
  const loaded = useLoaded(
    async () => (run === undefined ? undefined : { status, rows: await inWorker('collected', id, run) }),
    [id, run, status, status === 'running' ? tick : collection?.progress.workedMs],
  );
  // Rows from before the run ended must not pass for the whole.
  return (
    collection &&
    plan && {
      collection,
      plan,
      rows: loaded?.status === status || status === 'running' ? loaded?.rows : undefined,
    }
  );
}
