// Changes to collections, on the user's behalf and as runs end.

import * as v from 'valibot';
import type { Tabs } from 'webextension-polyfill';
import { type Plan, PlanSchema, planToJson } from '../../../core/collecting/plan.ts';
import { type Batch, firstProgress, isAtLimit } from '../../../core/collecting/progress.ts';
import { checked } from '../../../core/json.ts';
import type { RequestOf } from '../../messages.ts';
import { readCollectDraft } from '../../store/collect-draft.ts';
import {
  batchKey,
  batchRange,
  type Collection,
  collectionNews,
  CollectionSchema,
  readCollection,
  readPlan,
} from '../../store/collections.ts';
import { database } from '../../store/database.ts';

const lentKey = (id: string): string => `lent-tab-${id}`;

/** The user's tab that a collection was started from, if it is still open. */
export async function lentTab(id: string): Promise<Tabs.Tab | undefined> {
  const tabId = (await browser.storage.session.get(lentKey(id)))[lentKey(id)];
  return typeof tabId === 'number' ? browser.tabs.get(tabId).catch(() => undefined) : undefined;
}

/** In one transaction with a batch, if there is one. Says whether `change` gave something to store. */
export async function changeCollection(
  id: string,
  change: (old: Collection) => Collection | undefined,
  batch?: Batch,
): Promise<boolean> {
  const transaction = (await database()).transaction(['collections', 'batches'], 'readwrite');
  const old = checked(v.optional(CollectionSchema), await transaction.objectStore('collections').get(id));
  const changed = old && change(old);
  const batches = transaction.objectStore('batches');
  await Promise.all([
    changed && transaction.objectStore('collections').put(changed, id),
    changed && batch && batches.put(batch, batchKey(id, changed.run, batch)),
    changed && changed.run > old.run && old.run > 0 && batches.delete(batchRange(id, 0, old.run - 1)),
    transaction.done,
  ]);
  collectionNews.postMessage(id);
  return changed !== undefined;
}

export async function writePlan(id: string, plan: Plan): Promise<void> {
  await (await database()).put('plans', planToJson(plan), id);
}

/** The prompt for permission may close the view that asks, so it is stored first and starts with the grant. */
export async function addCollection({
  id,
  title,
  expected,
  tabId,
  ...request
}: RequestOf<'add-collection'>): Promise<void> {
  const plan = checked(PlanSchema, request.plan);
  const collection: Collection = {
    id,
    title,
    url: plan.addresses[0],
    status: 'unpermitted',
    run: 0,
    startedAt: Date.now(),
    progress: firstProgress(plan),
    retries: false,
    expected,
  };
  if (tabId !== undefined) await browser.storage.session.set({ [lentKey(id)]: tabId });
  const transaction = (await database()).transaction(['collections', 'plans'], 'readwrite');
  await Promise.all([
    transaction.objectStore('collections').put(collection, id),
    transaction.objectStore('plans').put(planToJson(plan), id),
    transaction.done,
  ]);
  collectionNews.postMessage(id);
}

export async function actOnCollection({ id, action }: RequestOf<'act-on-collection'>): Promise<void> {
  if (action === 'delete') return deleteCollection(id);
  const plan = await readPlan(id);
  const collection = await readCollection(id);
  if (action === 'again') await browser.storage.session.remove(lentKey(id));
  if (action === 'resume' && collection) await prepareToResume(collection, plan);
  await changeCollection(id, (old) => {
    if (action === 'pause' || action === 'stop')
      return { ...old, status: action === 'pause' ? 'paused' : 'stopped', halt: undefined };
    const running = { ...old, status: 'running', halt: undefined, retries: action === 'retry' } as const;
    if (action !== 'again') return running;
    const fresh = { ...running, startedAt: Date.now(), progress: firstProgress(plan), isRepaired: false };
    // A run that brought nothing must not push out the one before it.
    return old.progress.pages + old.progress.rows === 0
      ? fresh
      : {
          ...fresh,
          run: old.run + 1,
          previous: { startedAt: old.startedAt, isWhole: old.status === 'done' },
        };
  });
}

/** Going on from a limit allows as much again. A list that scrolls needs its tab in view. */
async function prepareToResume({ id, progress }: Collection, plan: Plan): Promise<void> {
  const { maxPages, maxRows, delayMs } = plan.limits;
  const raised = (limit: number | undefined, count: number): number | undefined =>
    limit !== undefined && count >= limit ? 2 * limit : limit;
  if (isAtLimit(plan, progress))
    await writePlan(id, {
      ...plan,
      limits: {
        delayMs,
        maxPages: raised(maxPages, progress.pages),
        maxRows: raised(maxRows, progress.rows),
      },
    });
  const tabId = plan.scrolls ? (await lentTab(id))?.id : undefined;
  if (tabId !== undefined) await browser.tabs.update(tabId, { active: true });
}

async function deleteCollection(id: string): Promise<void> {
  const transaction = (await database()).transaction(['collections', 'plans', 'batches'], 'readwrite');
  await Promise.all([
    transaction.objectStore('collections').delete(id),
    transaction.objectStore('plans').delete(id),
    transaction.objectStore('batches').delete(IDBKeyRange.bound(`${id}/`, `${id}0`, false, true)),
    transaction.done,
  ]);
  collectionNews.postMessage(id);
}

/** A permission prompt closes the popup in which the user was setting up a collection. */
export async function reopenSetUp(): Promise<void> {
  const tabId =
    (await browser.tabs.query({ active: true, lastFocusedWindow: true })).at(0)?.id ??
    browser.tabs.TAB_ID_NONE;
  const draft = await readCollectDraft(tabId);
  if (draft?.isAsking) await browser.action.openPopup().catch(() => undefined);
}
