// One sitting of a collection's run, from what is stored.

import { bearsOut, type Expected } from '../../../jobs/collecting/agreement.ts';
import { readLeaf, wayOnFrom } from '../../../jobs/collecting/leaf.ts';
import { type Plan, planToJson } from '../../../jobs/collecting/plan.ts';
import type { Batch, Progress } from '../../../jobs/collecting/progress.ts';
import { renewed } from '../../../jobs/collecting/renewal.ts';
import { Run } from '../../../jobs/collecting/run.ts';
import type { Web } from '../../../jobs/collecting/web.ts';
import { isWebAddress, siteOfUrl } from '../../../core/page/addresses.ts';
import { type Collection, readBatches } from '../../store/collections.ts';
import type { SteeredTab } from '../browsing/steered-tab.ts';
import { lentTab } from './controls.ts';

/** Stores changes to the collection, and rejects if it has been paused, stopped or deleted meanwhile. */
export type Change = (
  changes: Partial<Collection>,
  alongWith?: { batch?: Batch; plan?: Plan },
) => Promise<void>;

export async function carryOut(
  collection: Collection,
  stored: Plan,
  web: Web,
  tab: SteeredTab,
  change: Change,
): Promise<Progress> {
  const { id } = collection;
  const plan = await readied(collection, stored, web, change);
  let lent = await lentTab(id);
  const isOnListing = (): Promise<boolean> => {
    const { id: tabId, url = '' } = lent ?? {};
    const isThere = tabId !== undefined && isWebAddress(url) && plan.sites.includes(siteOfUrl(url));
    if (isThere) tab.borrow(tabId);
    lent = undefined;
    return Promise.resolve(isThere);
  };
  const batches = await readBatches(id, collection.run);
  const run = new Run(
    plan,
    collection.progress,
    { ...web, isOnListing },
    {
      seen: new Set(batches.flatMap(({ marks }) => marks)),
      write: (progress, batch) => change({ progress }, { batch }),
    },
  );
  for (const batch of collection.retries ? batches.filter(({ failed }) => failed) : [])
    await run.retry(batch);
  await change({ retries: false });
  await run.go();
  return run.progress;
}

/** Before a first run, chooses between a fetch and a tab. Before a later one, repairs what a redesign has broken. */
async function readied(
  { expected, run, progress, skipsRepair }: Collection,
  stored: Plan,
  web: Web,
  change: Change,
): Promise<Plan> {
  const isAgain = run > 0 && !skipsRepair && progress.pages + progress.rows === 0;
  const plan = expected
    ? { ...stored, inTab: stored.inTab || !(await fetchSuffices(stored, expected, web)) }
    : isAgain
      ? await renewed(stored, web)
      : undefined;
  if (!plan) return stored;
  await change(
    expected ? { expected: undefined } : { isRepaired: true, unrepairedPlan: planToJson(stored) },
    { plan },
  );
  return plan;
}

/** A fetch is quicker and quieter than a tab, but only of use if it shows the same records and a link to more. */
async function fetchSuffices(plan: Plan, expected: Expected, web: Web): Promise<boolean> {
  const arrival = await web.fetch(plan.addresses[0]);
  await web.sleep(plan.limits.delayMs);
  return (
    'page' in arrival &&
    bearsOut(plan.wrapper, arrival.page, expected) &&
    Boolean(wayOnFrom(plan, readLeaf(plan, arrival.page))?.url)
  );
}
