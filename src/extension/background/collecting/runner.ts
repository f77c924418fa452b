// Keeps every collection that should be running at work. All that it knows is in IndexedDB, so a new worker just goes on.

import type { Plan } from '../../../core/collecting/plan.ts';
import type { Batch } from '../../../core/collecting/progress.ts';
import { Halt } from '../../../core/collecting/web.ts';
import { messageOf } from '../../../core/errors.ts';
import { siteAt } from '../../../core/page/addresses.ts';
import { type Collection, listCollections, readPlan } from '../../store/collections.ts';
import { counted } from '../../text.ts';
import { fetchingWeb, keepingAlive, withTabs } from '../browsing/browser-web.ts';
import { notify } from '../notify.ts';
import { carryOut } from './carry-out.ts';
import { changeCollection } from './controls.ts';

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
