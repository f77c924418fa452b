// Keeps every collection that should be running at work. All that it knows is in IndexedDB, so a new worker just goes on.

import browser from 'webextension-polyfill';
import { Halt } from '../../../jobs/collecting/web.ts';
import { messageOf } from '../../../core/errors.ts';
import { siteOfUrl } from '../../../core/page/addresses.ts';
import {
  batches,
  batchKey,
  type Collection,
  COLLECTION_STORES,
  collections,
  plans,
  readPlan,
} from '../../store/collections.ts';
import { write } from '../../store/database.ts';
import { counted, t } from '../../text.ts';
import { fetchingWeb, keepingAlive, withTabs } from '../browsing/browser-web.ts';
import { notify } from '../notify.ts';
import { carryOut, type Change } from './carry-out.ts';

const ALARM = 'collections';
/** The alarm repeats at the browser's least period, so that a worker stopped in mid-run is soon woken. */
const SAFETY_MINUTES = 0.5;
/** A longer wait is left to the alarm, and the worker may rest meanwhile. */
const MAX_SLEEP_MS = 30_000;
/** A run never waits longer than an hour, so a later time means that the clock has been put back. */
const MAX_WAIT_MS = 2 * 3_600_000;
export const NOTIFICATION_PREFIX = 'collection-';

/** By site, since each has one run at a time. */
const active = new Map<string, { id: string; run: number; stop: AbortController }>();
let reconciling = Promise.resolve();

/** Safe to call at any time. */
export function runCollections(): Promise<void> {
  return (reconciling = reconciling.then(reconcile).catch(console.error));
}

async function reconcile(): Promise<void> {
  for (const collection of await collections.list()) await correctStatus(collection);
  const wanted = (await collections.list())
    .filter(({ status }) => status === 'running')
    .toSorted((a, b) => a.startedAt - b.startedAt);
  for (const { id, run, stop } of active.values())
    if (!wanted.some((each) => each.id === id && each.run === run)) stop.abort();
  for (const collection of wanted) {
    const { id, run, url, progress } = collection;
    if (active.has(siteOfUrl(url)) || progress.notBefore - Date.now() > MAX_SLEEP_MS) continue;
    const stop = new AbortController();
    active.set(siteOfUrl(url), { id, run, stop });
    void keepingAlive(() => work(collection, stop))
      .catch(console.error)
      .finally(() => active.delete(siteOfUrl(url)) && runCollections());
  }
  if (wanted.length === 0) await browser.alarms.clear(ALARM);
  else if (!(await browser.alarms.get(ALARM)))
    await browser.alarms.create(ALARM, { periodInMinutes: SAFETY_MINUTES });
}

/** A plan that cannot be read asks for nothing, and its run then halts with the reason. */
async function isGranted(id: string): Promise<boolean> {
  return browser.permissions.contains({ origins: (await plans.get(id))?.origins ?? [] });
}

/** Follows the browser's permissions, and its clock. */
async function correctStatus({ id, title, status, progress }: Collection): Promise<void> {
  if (status !== 'running' && status !== 'unpermitted') return;
  if (progress.notBefore - Date.now() > MAX_WAIT_MS)
    await collections.update(id, (old) => ({ ...old, progress: { ...old.progress, notBefore: 0 } }));
  const wanted = (await isGranted(id)) ? 'running' : 'unpermitted';
  if (wanted === status) return;
  await collections.update(id, (old) => (old.status === status ? { ...old, status: wanted } : old));
  if (wanted === 'unpermitted') await announce(id, title, t('Needs permission'));
}

async function work(collection: Collection, stop: AbortController): Promise<void> {
  const { id, run, title, url } = collection;
  const change: Change = async (changes, { batch, plan } = {}) => {
    // Without access every request fails, and none of those failures is the site's. The next `reconcile` says so.
    const isBadNews =
      changes.status !== undefined || batch?.problem !== undefined || changes.progress?.attempts;
    if (isBadNews && !(await isGranted(id))) stop.abort();
    stop.signal.throwIfAborted();
    const isStored = await write(COLLECTION_STORES, async (transaction) => {
      const old = await collections.get(id, transaction);
      if (old?.status !== 'running' || old.run !== run) return false;
      await Promise.all([
        collections.put(transaction, id, { ...old, ...changes }),
        batch && batches.put(transaction, batchKey(id, run, batch), batch),
        plan && plans.put(transaction, id, plan),
      ]);
      return true;
    });
    if (!isStored || (changes.progress?.notBefore ?? 0) - Date.now() > MAX_SLEEP_MS) stop.abort();
    stop.signal.throwIfAborted();
  };
  try {
    const plan = await readPlan(id);
    const { rows } = await withTabs(
      plan.scrolls,
      (web, tab) => carryOut(collection, plan, web, tab, change),
      stop.signal,
    );
    await change({ status: 'done' });
    await announce(id, title, counted(rows, 'Collected 1 row', 'Collected {count} rows'));
  } catch (error) {
    if (stop.signal.aborted || !(await isGranted(id))) return;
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
