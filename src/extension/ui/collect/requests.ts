// What the views ask of the background worker for a collection.

import { wrapperToJson } from '../../../core/wrappers/file.ts';
import type { Wrapper } from '../../../core/wrappers/model/wrapper.ts';
import { matchesPattern } from '../../../core/wrappers/url-pattern.ts';
import { type CollectionPlan, createCollection, withSitesOf } from '../../../jobs/model/new-jobs.ts';
import { MAX_TRIED } from '../../../jobs/reading/sampling.ts';
import { askBackground } from '../../ask-background.ts';
import type { WorkerReplies } from '../../messages.ts';
import { listWrappers } from '../../store/wrappers.ts';
import { t } from '../../text.ts';
import { toast } from '../components/toasts.tsx';
import { addJobs } from '../watch/requests.ts';

/** Call it first thing in a click's handler, as a permission prompt may close the view. Says whether it started. */
export async function startCollection(
  { id, name, tabId }: { id: string; name: string; tabId?: number },
  plan: CollectionPlan,
  urls: readonly string[],
): Promise<boolean> {
  const isGranted = await addJobs(
    [createCollection(id, name, { ...plan, source: withSitesOf(plan.source, urls) }, Date.now())],
    tabId,
  );
  if (!isGranted)
    toast(t('Without permission for this site, Gleaner cannot collect it.'), { isFailure: true });
  return isGranted;
}

/** A wrapper that the user has taught for such pages beats any proposal. */
export async function requestSample(
  urls: string[],
  fits: (wrapper: Wrapper) => boolean = () => true,
): Promise<[reply: WorkerReplies['sample-pages'], known: Wrapper | undefined]> {
  const known = (await listWrappers())
    .map(({ wrapper }) => wrapper)
    .find((wrapper) => fits(wrapper) && matchesPattern(wrapper.pattern, urls[0]));
  return [
    await askBackground({
      type: 'sample-pages',
      urls: urls.slice(0, MAX_TRIED),
      wrapper: known && wrapperToJson(known),
    }),
    known,
  ];
}
