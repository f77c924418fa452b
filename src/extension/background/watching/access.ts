// Keeps the watches in step with the browser's permissions and its clock. The user is told once for all of them.
import { findUngranted } from '../../permissions.ts';
import { addAlert } from '../../store/alerts.ts';
import { write } from '../../store/database.ts';
import { patternOf } from '../../store/sites.ts';
import { type Watch, watches } from '../../store/watches.ts';
import { counted, t } from '../../text.ts';

/** Clocks are nudged by seconds all the time. A check that lies further in the future was made by a wrong one. */
const CLOCK_SLACK_MS = 5 * 60_000;

let queue: Promise<unknown> = Promise.resolve();

/** Safe to call at any time. Calls take turns, so that an old answer about a permission never overwrites a newer. */
export function reconcileWatches(): Promise<void> {
  const done = queue.then(reconcile);
  queue = done.catch(() => undefined);
  return done;
}

async function reconcile(): Promise<void> {
  const all = await watches.list();
  const ungranted = await findUngranted(all.map(({ url }) => patternOf(url)));
  const correct = (watch: Watch): Watch =>
    ungranted.has(patternOf(watch.url)) ? block(watch) : unblock(watch);
  const wrong = all.filter((watch) => correct(watch) !== watch);
  if (wrong.length === 0) return;
  await write(['watches', 'alerts', 'webhooks'], async (transaction) => {
    await Promise.all(wrong.map(({ id }) => watches.update(id, correct, transaction)));
    const stopped = wrong.filter(
      ({ url, state, isPaused }) =>
        ungranted.has(patternOf(url)) && state.status !== 'needs-permission' && !isPaused,
    );
    if (stopped.length === 0) return;
    const [{ title, url }] = stopped;
    await addAlert(transaction, {
      id: 'permission',
      watch: '',
      kind: 'notice',
      title: stopped.length > 1 ? counted(stopped.length, '1 watch', '{count} watches') : title || url,
      url,
      headline: t('Needs permission'),
      details: [...new Set(stopped.map(reasonFor))],
      marks: [],
    });
  });
}

function reasonFor({ url }: Watch): string {
  return t('Gleaner may not read {site}.', { site: new URL(url).hostname });
}

function block(watch: Watch): Watch {
  const { state, due } = watch;
  const isBlocked = state.status === 'needs-permission';
  const isPrompting = state.checkedAt === undefined && (due ?? 0) > Date.now();
  if (isBlocked ? due === undefined : isPrompting) return watch;
  return {
    ...watch,
    due: undefined,
    state: { ...state, status: 'needs-permission', reason: reasonFor(watch) },
  };
}

function unblock(watch: Watch): Watch {
  const { state, due = Infinity, isPaused } = watch;
  const now = Date.now();
  // A watch that had another trouble before keeps the user's knowledge of it in `told`, until a check settles that.
  if (state.status === 'needs-permission')
    return {
      ...watch,
      due: isPaused ? undefined : now,
      state: { ...state, status: state.told ?? 'ok', reason: '', checkedAt: undefined },
    };
  const isStranded =
    due === Infinity || state.checkedAt === undefined || state.checkedAt > now + CLOCK_SLACK_MS;
  return !isPaused && isStranded && due > now ? { ...watch, due: now } : watch;
}
