// Runs whatever is due. The schedule is the `due` index in IndexedDB; alarms only wake the worker to read it.
import browser from 'webextension-polyfill';
import { messageOf } from '../../../core/errors.ts';
import { groupBy } from '../../../core/iterables.ts';
import { checked } from '../../../core/json.ts';
import { MAX_RETRY_AFTER_MS } from '../../../core/watching/schedule.ts';
import { database } from '../../store/database.ts';
import { type Watch, watchNews, WatchSchema } from '../../store/watches.ts';
import { t } from '../../text.ts';
import { keepingAlive } from '../browsing/browser-web.ts';
import { closeStrayTabs } from '../browsing/own-tabs.ts';
import { notify } from '../notify.ts';
import { checkWatch } from './checking.ts';
import { changeWatches } from './editing.ts';
import { sendAlerts } from './outbox.ts';

const ALARM = 'due';

/** So many watches are read at a time, and their alerts then sent as one burst. */
const BATCH_SIZE = 50;

/** Hosts checked at once. Each host has one check at a time. */
const LANES = 4;

/** The alarm repeats at this rate, so that a worker stopped in mid-run is woken again. */
const SAFETY_MINUTES = 1;

/** After storage has failed, trying again at once would only repeat the requests. */
const PAUSE_AFTER_FAULT_MS = 10 * 60_000;

let running: Promise<void> | undefined;
let isAskedAgain = false;

/** Safe to call at any time. */
export function runDue(): Promise<void> {
  isAskedAgain = true;
  running ??= keepingAlive(run).finally(() => {
    running = undefined;
    if (isAskedAgain) void runDue();
  });
  return running;
}

async function run(): Promise<void> {
  try {
    await closeStrayTabs();
    while (isAskedAgain) {
      isAskedAgain = false;
      await wakeAt(Date.now() + SAFETY_MINUTES * 60_000);
      const due = await dueWatches();
      await checkAll(due);
      await sendAlerts();
      watchNews.postMessage(undefined);
      isAskedAgain ||= due.length > 0;
    }
    await wakeAt(await nextDue());
    await browser.storage.session.remove('fault');
  } catch (error) {
    isAskedAgain = false;
    await reportFault(error).catch(console.error);
  }
}

async function dueWatches(): Promise<Watch[]> {
  const records = await (
    await database()
  ).getAllFromIndex('watches', 'due', IDBKeyRange.upperBound(Date.now()), BATCH_SIZE);
  return records.map((record) => checked(WatchSchema, record));
}

async function checkAll(watches: readonly Watch[]): Promise<void> {
  const hosts = groupBy(watches, ({ url }) => new URL(url).host).values();
  const lane = async (): Promise<void> => {
    for (const queue of hosts) {
      for (const watch of queue) {
        const wait = await checkWatch(watch);
        if (wait === undefined) continue;
        await holdHost(new URL(watch.url).host, Date.now() + Math.min(wait, MAX_RETRY_AFTER_MS));
        break;
      }
    }
  };
  const failed = (await Promise.allSettled(Array.from({ length: LANES }, lane))).find(
    (result) => result.status === 'rejected',
  );
  if (failed) throw failed.reason;
}

/** `Retry-After` is about the server, and so holds back every watch on it. */
function holdHost(host: string, until: number): Promise<void> {
  return changeWatches(undefined, (watch) =>
    watch.due !== undefined && watch.due < until && new URL(watch.url).host === host
      ? { ...watch, due: until }
      : watch,
  );
}

async function nextDue(): Promise<number> {
  const transaction = (await database()).transaction(['watches', 'alerts']);
  const firsts = await Promise.all([
    transaction.objectStore('watches').index('due').openKeyCursor(),
    transaction.objectStore('alerts').index('due').openKeyCursor(),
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

/** With a full disk not even this can be stored, so it is kept in memory for the dashboard. */
async function reportFault(error: unknown): Promise<void> {
  const isFull = error instanceof DOMException && error.name === 'QuotaExceededError';
  const fault = isFull
    ? t('The disk is full, so checks cannot be saved. Nothing stored has been harmed.')
    : messageOf(error);
  const known = await browser.storage.session.get('fault');
  await Promise.all([browser.storage.session.set({ fault }), wakeAt(Date.now() + PAUSE_AFTER_FAULT_MS)]);
  if (known.fault !== fault) await notify('fault', t('Gleaner has stopped checking'), fault);
  watchNews.postMessage(undefined);
}
