// What the views ask of the background worker for a collection.

import { type Plan, planToJson } from '../../../jobs/collecting/plan.ts';
import { MAX_TRIED } from '../../../jobs/collecting/sampling.ts';
import { siteOfUrl } from '../../../core/page/addresses.ts';
import { wrapperToJson } from '../../../core/wrappers/file.ts';
import { matchesPattern } from '../../../core/wrappers/url-pattern.ts';
import type { Wrapper } from '../../../core/wrappers/wrapper.ts';
import { askWorker } from '../../ask-worker.ts';
import type { RequestOf, WorkerReplies } from '../../messages.ts';
import { patternOf } from '../../store/sites.ts';
import { listWrappers } from '../../store/wrappers.ts';
import { t } from '../../text.ts';
import { toast, toastFailure } from '../components/toasts.tsx';
import { allow } from '../watch/requests.ts';

/** Call it first thing in a click's handler, as a permission prompt may close the view. Says whether it started. */
export async function startCollection(
  request: Omit<RequestOf<'add-collection'>, 'type' | 'plan'>,
  plan: Plan,
  urls: readonly string[],
): Promise<boolean> {
  const origins = [...new Set(urls.map(patternOf))];
  const sites = [...new Set([...plan.sites, ...urls.map(siteOfUrl)])];
  const added = askWorker({
    type: 'add-collection',
    ...request,
    plan: planToJson({ ...plan, origins, sites }),
  });
  const isGranted = await allow(urls);
  await added;
  if (!isGranted) await askWorker({ type: 'act-on-collection', id: request.id, action: 'delete' });
  if (!isGranted)
    toast(t('Without permission for this site, Gleaner cannot collect it.'), { isFailure: true });
  return isGranted;
}

export function act(id: string, action: RequestOf<'act-on-collection'>['action']): void {
  askWorker({ type: 'act-on-collection', id, action }).catch(toastFailure);
}

/** A wrapper that the user has taught for such pages beats any proposal. */
export async function sampleOf(
  urls: string[],
  fits: (wrapper: Wrapper) => boolean = () => true,
): Promise<[reply: WorkerReplies['sample-pages'], known: Wrapper | undefined]> {
  const known = (await listWrappers())
    .map(({ wrapper }) => wrapper)
    .find((wrapper) => fits(wrapper) && matchesPattern(wrapper.pattern, urls[0]));
  return [
    await askWorker({
      type: 'sample-pages',
      urls: urls.slice(0, MAX_TRIED),
      wrapper: known && wrapperToJson(known),
    }),
    known,
  ];
}
