// Changes to watches, on the user's behalf.
import * as v from 'valibot';
import { parseWithSchema } from '../../../core/json.ts';
import { FIRST_STATE } from '../../../jobs/watching/check.ts';
import { nextCheck } from '../../../jobs/watching/schedule.ts';
import type { RequestOf } from '../../messages.ts';
import { write } from '../../store/database.ts';
import { withRepairUndone } from '../../../jobs/watching/upkeep.ts';
import { storedSubject, subjectOf } from '../../../jobs/watching/stored-subject.ts';
import { NewWatchSchema, TermsSchema, type Watch, watches } from '../../store/watches.ts';
import { reconcileWatches } from './access.ts';

/** The time that the user has to answer the browser's prompt, before a watch says that it needs permission. */
const PROMPT_MS = 2 * 60_000;

/** A watch that is changed into nothing is deleted, and one with no method loses its baseline. */
export function changeWatches(
  ids: readonly string[],
  change: (watch: Watch) => Watch | undefined,
): Promise<void> {
  return write(['watches', 'baselines'], async (transaction) => {
    const changeOne = async (id: string): Promise<void> => {
      const old = await watches.get(id, transaction);
      if (old && !(await watches.update(id, change, transaction))?.method)
        await transaction.objectStore('baselines').delete(id);
    };
    await Promise.all(ids.map(changeOne));
  });
}

/** The prompt for permission may close the view that asks, so watches are stored first and start with the grant. */
export async function addWatches(request: RequestOf<'add-watches'>): Promise<void> {
  const added = request.watches.map((watch) => parseWithSchema(NewWatchSchema, watch));
  added.forEach(subjectOf);
  const unchecked = { differs: false, isPaused: false, due: Date.now() + PROMPT_MS, state: FIRST_STATE };
  await write(['watches'], (transaction) =>
    Promise.all(
      added.map((watch) => watches.change(watch.id, (old) => old ?? { ...watch, ...unchecked }, transaction)),
    ),
  );
  await reconcileWatches();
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

/** The request holds only what the user has changed, so that it undoes nothing that was changed elsewhere. */
export function editWatch(request: RequestOf<'edit-watch'>): Promise<void> {
  const changes = parseWithSchema(v.partial(TermsSchema), request.terms);
  return changeWatches([request.id], (watch) => {
    const terms = parseWithSchema(TermsSchema, { ...watch, ...changes });
    const { checkedAt } = watch.state;
    const isRescheduled = changes.schedule && watch.due !== undefined && checkedAt !== undefined;
    const due = isRescheduled ? Math.max(Date.now(), nextCheck(terms.schedule, checkedAt)) : watch.due;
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
            due: watch.isPaused ? undefined : Date.now(),
            state: { ...watch.state, validators: {} },
          }
        : {}),
    };
  });
}
