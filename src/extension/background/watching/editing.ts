// Changes to watches, on the user's behalf.
import browser from 'webextension-polyfill';
import { checked } from '../../../core/json.ts';
import { FIRST_STATE } from '../../../core/watching/check.ts';
import { nextCheck } from '../../../core/watching/schedule.ts';
import type { RequestOf } from '../../messages.ts';
import { database } from '../../store/database.ts';
import { patternOf } from '../../store/sites.ts';
import { withRepairUndone } from '../../../core/watching/upkeep.ts';
import { storedSubject, subjectOf } from '../../../core/watching/stored-subject.ts';
import { listWatches, NewWatchSchema, TermsSchema, WatchSchema, type Watch } from '../../store/watches.ts';

/** The time that the user has to answer the browser's prompt, before a watch says that it needs permission. */
const PROMPT_MS = 2 * 60_000;

/** With no ids, all of them. A watch that is changed into nothing is deleted, and one with no method loses its baseline. */
export async function changeWatches(
  ids: readonly string[] | undefined,
  change: (watch: Watch) => Watch | undefined,
): Promise<void> {
  const transaction = (await database()).transaction(['watches', 'baselines'], 'readwrite');
  const store = transaction.objectStore('watches');
  const records = ids ? await Promise.all(ids.map((id) => store.get(id))) : await store.getAll();
  const writes = records
    .filter((record) => record !== undefined)
    .flatMap((record): Promise<unknown>[] => {
      const watch = checked(WatchSchema, record);
      const changed = change(watch);
      if (changed === watch) return [];
      return [
        changed ? store.put(changed, watch.id) : store.delete(watch.id),
        ...(changed?.method ? [] : [transaction.objectStore('baselines').delete(watch.id)]),
      ];
    });
  await Promise.all([...writes, transaction.done]);
}

async function grantedAmong(urls: readonly string[]): Promise<Set<string>> {
  const patterns = [...new Set(urls.map(patternOf))];
  const granted = await Promise.all(
    patterns.map((pattern) => browser.permissions.contains({ origins: [pattern] })),
  );
  return new Set(patterns.filter((_, index) => granted[index]));
}

/** The prompt for permission may close the view that asks, so watches are stored first and start with the grant. */
export async function addWatches(request: RequestOf<'add-watches'>): Promise<void> {
  const watches = request.watches.map((watch) => checked(NewWatchSchema, watch));
  watches.forEach(subjectOf);
  const { store, done } = (await database()).transaction('watches', 'readwrite');
  const stored = watches.map((watch): Watch => ({
    ...watch,
    differs: false,
    isPaused: false,
    due: Date.now() + PROMPT_MS,
    state: FIRST_STATE,
  }));
  await Promise.all([...stored.map((watch) => store.put(watch, watch.id)), done]);
  await startPermitted();
}

/** Makes due the watches that were waiting for a permission that is now there. */
export async function startPermitted(): Promise<void> {
  const waiting = (await listWatches()).filter(
    ({ state, isPaused }) =>
      !isPaused && (state.checkedAt === undefined || state.status === 'needs-permission'),
  );
  const granted = await grantedAmong(waiting.map(({ url }) => url));
  const ready = waiting.filter(({ url, due = 0 }) => granted.has(patternOf(url)) && due > Date.now());
  await changeWatches(
    ready.map(({ id }) => id),
    (watch) => ({ ...watch, due: Date.now() }),
  );
}

export function actOnWatches({ ids, action }: RequestOf<'act-on-watches'>): Promise<void> {
  return changeWatches(ids, (watch) => {
    if (action === 'delete') return undefined;
    if (action === 'undo-repair' || action === 'allow-repair') {
      const subject = subjectOf(watch);
      const changed = action === 'undo-repair' ? withRepairUndone(subject) : { ...subject, isFixed: false };
      // With no key and no validators, the next check reads the page whether or not it has changed.
      return {
        ...watch,
        subject: storedSubject(changed),
        baselineKey: undefined,
        state: { ...watch.state, validators: {} },
        due: watch.isPaused ? undefined : Date.now(),
      };
    }
    return action === 'pause'
      ? { ...watch, isPaused: true, due: undefined }
      : { ...watch, isPaused: action === 'check' && watch.isPaused, due: Date.now() };
  });
}

export function editWatch(request: RequestOf<'edit-watch'>): Promise<void> {
  const terms = checked(TermsSchema, request.terms);
  return changeWatches([request.id], (watch) => {
    const due = watch.isPaused ? undefined : nextCheck(terms.schedule, watch.state.checkedAt ?? Date.now());
    // Another way of loading sees other text, so it starts from a baseline of its own.
    const startsAfresh = terms.allowsWindow
      ? !watch.allowsWindow && watch.differs
      : watch.method === 'window';
    return {
      ...watch,
      ...terms,
      due,
      ...(startsAfresh
        ? {
            method: undefined,
            baselineKey: undefined,
            due: Date.now(),
            state: { ...watch.state, validators: {} },
          }
        : {}),
    };
  });
}
