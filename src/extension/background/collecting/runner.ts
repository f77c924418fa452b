// Keeps every collection that should be running at work. All that it knows is in IndexedDB, so a new worker just goes on.

import { bearsOut, type Expected } from '../../../core/collecting/agreement.ts';
import { readLeaf, wayOnFrom } from '../../../core/collecting/leaf.ts';
import type { Plan } from '../../../core/collecting/plan.ts';
import type { Batch, Progress } from '../../../core/collecting/progress.ts';
import { Run } from '../../../core/collecting/run.ts';
import { Halt, type Web } from '../../../core/collecting/web.ts';
import { messageOf } from '../../../core/errors.ts';
import { isWebAddress, siteAt } from '../../../core/page/addresses.ts';
import { type Collection, listCollections, readBatches, readPlan } from '../../store/collections.ts';
import { counted } from '../../text.ts';
import { fetchingWeb, keepingAlive, withTabs } from '../browsing/browser-web.ts';
import { SteeredTab } from '../browsing/steered-tab.ts';
import { notify } from '../notify.ts';
import { changeCollection, lentTab, writePlan } from './controls.ts';

const ALARM = 'collections';
/** The alarm repeats at the browser's least period, so that a worker stopped in mid-run is soon woken. */
const SAFETY_MINUTES = 0.5;
/** A longer wait is left to the alarm, and the worker may rest meanwhile. */
const MAX_SLEEP_MS = 30_000;
export const NOTIFICATION_PREFIX = 'collection-';

/** By site, since each has one run at a time. */
const active = new Map<string, { id: string; run: number; stop: AbortController }>();
let reconciling = Promise.resolve();

/** Safe to call at any time. */
export function runCollections(): Promise<void> {
  return (reconciling = reconciling.then(reconcile).catch(console.error));
}

async function reconcile(): Promise<void> {
  for (const { id } of (await listCollections()).filter(({ status }) => status === 'unpermitted'))
    if (await isGranted(await readPlan(id)))
      await changeCollection(id, (old) => ({ ...old, status: 'running' }));
  const wanted = (await listCollections()).filter(({ status }) => status === 'running').toReversed();
  for (const { id, run, stop } of active.values())
    if (!wanted.some((each) => each.id === id && each.run === run)) stop.abort();
  for (const collection of wanted) {
    const { id, run, url, progress } = collection;
    if (active.has(siteAt(url)) || progress.notBefore - Date.now() > MAX_SLEEP_MS) continue;
    const stop = new AbortController();
    active.set(siteAt(url), { id, run, stop });
    void keepingAlive(() => work(collection, stop))
      .catch(console.error)
      .finally(() => active.delete(siteAt(url)) && runCollections());
  }
  if (wanted.length === 0) await browser.alarms.clear(ALARM);
  else if (!(await browser.alarms.get(ALARM)))
    await browser.alarms.create(ALARM, { periodInMinutes: SAFETY_MINUTES });
}

function isGranted({ origins }: Plan): Promise<boolean> {
  return browser.permissions.contains({ origins });
}

async function work(collection: Collection, stop: AbortController): Promise<void> {
  const { id, run, title, url } = collection;
  const change = async (changes: Partial<Collection>, batch?: Batch): Promise<void> => {
    stop.signal.throwIfAborted();
    const isStored = await changeCollection(
      id,
      (old) => (old.status === 'running' && old.run === run ? { ...old, ...changes } : undefined),
      batch,
    );
    if (!isStored || (changes.progress?.notBefore ?? 0) - Date.now() > MAX_SLEEP_MS) stop.abort();
    stop.signal.throwIfAborted();
  };
  try {
    const plan = await readPlan(id);
    if (!(await isGranted(plan))) return await change({ status: 'unpermitted' });
    const { rows } = await withTabs(
      plan.scrolls,
      (web, tab) => carryOut(collection, plan, web, tab, change),
      stop.signal,
    );
    await change({ status: 'done' });
    await announce(id, title, counted(rows, 'Collected 1 row', 'Collected {count} rows'));
  } catch (error) {
    if (stop.signal.aborted) return;
    const halt = error instanceof Halt ? error : new Halt(messageOf(error), url, true);
    await announce(id, title, halt.message);
    // If not even this can be stored, trying again at once would only repeat the requests.
    await change({
      status: 'halted',
      halt: { reason: halt.message, url: halt.url, isFailure: halt.isFailure },
    }).catch(() => fetchingWeb().sleep(MAX_SLEEP_MS));
  }
}

function announce(id: string, title: string, message: string): Promise<void> {
  return notify(NOTIFICATION_PREFIX + id, title, message).catch(console.error);
}

type Change = (changes: Partial<Collection>, batch?: Batch) => Promise<void>;

async function carryOut(
  collection: Collection,
  stored: Plan,
  web: Web,
  tab: SteeredTab,
  change: Change,
): Promise<Progress> {
  const { id, expected } = collection;
  let plan = stored;
  if (expected) {
    plan = { ...stored, inTab: stored.inTab || !(await fetchSuffices(stored, expected, web)) };
    await writePlan(id, plan);
    await change({ expected: undefined });
  }
  let lent = await lentTab(id);
  const isOnListing = (): Promise<boolean> => {
    const { id: tabId, url = '' } = lent ?? {};
    const isThere = tabId !== undefined && isWebAddress(url) && plan.sites.includes(siteAt(url));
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
      write: (progress, batch) => change({ progress }, batch),
    },
  );
  for (const batch of collection.retries ? batches.filter(({ failed }) => failed) : [])
    await run.retry(batch);
  await change({ retries: false });
  await run.go();
  return run.progress;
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
