// Runs whatever is due. The schedule is the `due` index in IndexedDB; alarms only wake the worker to read it.
import browser from 'webextension-polyfill';
import { MAX_RETRY_AFTER_MS } from '../../../jobs/model/schedule.ts';
import { HostQueue } from '../../../jobs/host-queue.ts';
import { database } from '../../store/database.ts';
import { type Watch, watches } from '../../store/watches.ts';
import { t } from '../../text.ts';
import { keepingAlive } from '../browsing/browser-web.ts';
import { closeStrayTabs } from '../browsing/own-tabs.ts';
import { clearFault, reportFault } from '../fault.ts';
import { checkWatch, failWatch } from './checking.ts';
import { changeWatches } from './editing.ts';
import { sendAlerts } from './outbox.ts';

const ALARM = 'due';

/** Hosts checked at once, which is few enough for each to have a tab. Each host has one check at a time. */
const LANES = 6;

/** While checks are under way, this often the schedule is read again, and the alerts so far are sent as one burst. */
const ROUND_MS = 2000;

/** The alarm repeats at this rate, so that a worker stopped in mid-run is woken again. */
const SAFETY_MINUTES = 1;

/** After storage has failed, trying again at once would only repeat the requests. */
const PAUSE_AFTER_FAULT_MS = 10 * 60_000;

/** Browsers stop workers now and then. A check that is cut off this often in a row is itself what stops them. */
const MAX_INTERRUPTIONS = 4;

/** For each watch whose check could not be stored, when it is tried again. */
const heldUntil = new Map<string, number>();
let running: Promise<void> | undefined;
let isAskedAgain = false;
let endWait: (() => void) | undefined;

/** Safe to call at any time. */
export function runDue(): Promise<void> {
  isAskedAgain = true;
  endWait?.();
  running ??= keepingAlive(run).finally(() => {
    running = undefined;
    if (isAskedAgain) void runDue();
  });
  return running;
}

async function run(): Promise<void> {
  const queue = new HostQueue();
  try {
    await closeStrayTabs();
    let readAt: number;
    do {
      isAskedAgain = false;
      await wakeAt(Date.now() + SAFETY_MINUTES * 60_000);
      readAt = await enqueueDue(queue);
      const hasChecked = await checkForOneRound(queue);
      const isDelivering = await sendAlerts();
      if (isDelivering && !hasChecked && !isAskedAgain) await wait(ROUND_MS);
      isAskedAgain ||= hasChecked || isDelivering;
    } while (isAskedAgain);
    await wakeAt(Math.min(await nextDueAfter(readAt), ...heldUntil.values()));
    if (heldUntil.size === 0) await clearFault();
  } catch (error) {
    while (queue.busyCount > 0) await wait(ROUND_MS);
    isAskedAgain = false;
    await Promise.all([reportFault(error), wakeAt(Date.now() + PAUSE_AFTER_FAULT_MS)]).catch(console.error);
  }
}

/** Ends early when a check ends, or when there is news. */
function wait(milliseconds: number): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds);
    endWait = () => resolve(clearTimeout(timer));
  });
}

/** Returns the time up to which it has read the schedule. A damaged watch is passed over. */
async function enqueueDue(queue: HostQueue): Promise<number> {
  const now = Date.now();
  for (const [id, until] of heldUntil) if (until <= now) heldUntil.delete(id);
  const ids = await (await database()).getAllKeysFromIndex('watches', 'due', IDBKeyRange.upperBound(now));
  for (const { id, url } of await watches.getMany(
    ids.filter((each) => !queue.has(each) && !heldUntil.has(each)),
  ))
    queue.add(id, new URL(url).host);
  return now;
}

/** Checks that are still under way go on into the next round. Says whether there was anything to check. */
async function checkForOneRound(queue: HostQueue): Promise<boolean> {
  const end = performance.now() + ROUND_MS;
  for (let hasChecked = false; ; hasChecked = true) {
    for (let next; queue.busyCount < LANES && (next = queue.take());)
      void checkInTurn(queue, next.id, next.host);
    if (queue.busyCount === 0) return hasChecked;
    if (isAskedAgain || performance.now() >= end) return true;
    await wait(end - performance.now());
  }
}

async function checkInTurn(queue: HostQueue, id: string, host: string): Promise<void> {
  try {
    // It may have been paused, deleted or held back while it waited.
    const watch = await watches.get(id);
    const pause = watch && (watch.due ?? Infinity) <= Date.now() ? await checkGuarded(watch) : undefined;
    if (pause !== undefined) await holdHost(host, Date.now() + Math.min(pause, MAX_RETRY_AFTER_MS));
  } catch (error) {
    heldUntil.set(id, Date.now() + PAUSE_AFTER_FAULT_MS);
    await reportFault(error).catch(console.error);
  } finally {
    queue.release(host);
    endWait?.();
  }
}

/** A page that exhausts the worker's memory would otherwise take every other check down with it, again and again. */
async function checkGuarded(watch: Watch): Promise<number | undefined> {
  const key = `check-${watch.id}`;
  const interruptions = Number((await browser.storage.session.get(key))[key] ?? 0);
  await browser.storage.session.set({ [key]: interruptions + 1 });
  try {
    if (interruptions < MAX_INTERRUPTIONS) return await checkWatch(watch);
    await failWatch(
      watch,
      t('The browser stopped Gleaner each time that it checked this page, which may be too large.'),
    );
    return undefined;
  } finally {
    await browser.storage.session.remove(key);
  }
}

/** `Retry-After` is about the server, and so holds back every watch on it. */
async function holdHost(host: string, until: number): Promise<void> {
  const ids = (await watches.list()).filter(({ url }) => new URL(url).host === host).map(({ id }) => id);
  await changeWatches(ids, (watch) =>
    watch.due !== undefined && watch.due < until ? { ...watch, due: until } : watch,
  );
}

/** What was due by then has been dealt with, or is damaged. */
async function nextDueAfter(time: number): Promise<number> {
  const transaction = (await database()).transaction(['watches', 'alerts']);
  const later = IDBKeyRange.bound(time, Infinity, true);
  const firsts = await Promise.all([
    transaction.objectStore('watches').index('due').openKeyCursor(later),
    transaction.objectStore('alerts').index('due').openKeyCursor(later),
  ]);
  return Math.min(...firsts.map((cursor) => cursor?.key ?? Infinity));
}

async function wakeAt(when: number): Promise<void> {
  if (when === Infinity) await browser.alarms.clear(ALARM);
  else
    await browser.alarms.create(ALARM, {
      when: Math.max(when, Date.now() + 1000),
      periodInMinutes: SAFETY_MINUTES,
    });
}
