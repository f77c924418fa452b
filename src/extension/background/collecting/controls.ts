// Changes to collections, on the user's behalf.

import browser, { type Tabs } from 'webextension-polyfill';
import { runsToKeep } from '../../../jobs/collecting/earlier-runs.ts';
import { type Plan, PlanSchema } from '../../../jobs/collecting/plan.ts';
import { firstProgress, isAtLimit, type Progress } from '../../../jobs/collecting/progress.ts';
import { parseWithSchema } from '../../../core/json.ts';
import type { RequestOf } from '../../messages.ts';
import { readCollectDraft } from '../../store/collect-draft.ts';
import {
  batchRange,
  type Collection,
  COLLECTION_STORES,
  collections,
  deleteCollection,
  plans,
  readPlan,
  summariseLatestRun,
} from '../../store/collections.ts';
import { type Transaction, write } from '../../store/database.ts';

const lentKey = (id: string): string => `lent-tab-${id}`;

/** The user's tab that a collection was started from, if it is still open. */
export async function lentTab(id: string): Promise<Tabs.Tab | undefined> {
  const tabId = (await browser.storage.session.get(lentKey(id)))[lentKey(id)];
  return typeof tabId === 'number' ? browser.tabs.get(tabId).catch(() => undefined) : undefined;
}

/** The prompt for permission may close the view that asks, so it is stored first and starts with the grant. */
export async function addCollection({
  id,
  title,
  expected,
  tabId,
  ...request
}: RequestOf<'add-collection'>): Promise<void> {
  const plan = parseWithSchema(PlanSchema, request.plan);
  const collection: Collection = {
    id,
    title,
    url: plan.addresses[0],
    status: 'unpermitted',
    run: 0,
    startedAt: Date.now(),
    progress: firstProgress(plan),
    earlier: [],
    retries: false,
    expected,
  };
  if (tabId !== undefined) await browser.storage.session.set({ [lentKey(id)]: tabId });
  await write(['collections', 'plans'], async (transaction) => {
    await collections.change(id, (old) => old ?? collection, transaction);
    await plans.change(id, (old) => old ?? plan, transaction);
  });
}

export async function actOnCollection({ id, action }: RequestOf<'act-on-collection'>): Promise<void> {
  if (action === 'delete')
    return write(COLLECTION_STORES, (transaction) => deleteCollection(transaction, id));
  if (action === 'pause' || action === 'stop') {
    const status = action === 'pause' ? 'paused' : 'stopped';
    // The run may have ended just as the user clicked.
    await collections.update(id, (old) =>
      old.status === 'done' ? old : { ...old, status, halt: undefined },
    );
    return;
  }
  const { scrolls } = await readPlan(id);
  const startsAfresh = action === 'again' || action === 'undo-repair';
  if (startsAfresh) await browser.storage.session.remove(lentKey(id));
  // A list that scrolls needs its tab in view.
  const tabId = action === 'resume' && scrolls ? (await lentTab(id))?.id : undefined;
  if (tabId !== undefined) await browser.tabs.update(tabId, { active: true });
  await write(COLLECTION_STORES, async (transaction) => {
    const [old, plan] = [await collections.get(id, transaction), await plans.get(id, transaction)];
    if (!old || !plan || (old.status === 'running' && action !== 'undo-repair')) return;
    const running: Collection = { ...old, status: 'running', halt: undefined, retries: action === 'retry' };
    if (action === 'resume') await plans.put(transaction, id, withLimitsRaised(plan, old.progress));
    if (action === 'undo-repair')
      await plans.put(transaction, id, {
        ...parseWithSchema(PlanSchema, old.unrepairedPlan),
        limits: plan.limits,
      });
    const fresh = startsAfresh && {
      ...(await beginRun(transaction, old, plan)),
      skipsRepair: action === 'undo-repair',
    };
    await collections.put(transaction, id, { ...running, ...fresh });
  });
}

/** Drops the past runs that are no longer worth keeping, and returns what changes for the new one. */
async function beginRun(transaction: Transaction, old: Collection, plan: Plan): Promise<Partial<Collection>> {
  const runs = [...old.earlier, summariseLatestRun(old)];
  const earlier = runsToKeep(runs);
  for (const { run } of runs.filter((each) => !earlier.includes(each)))
    await transaction.objectStore('batches').delete(batchRange(old.id, run));
  return {
    run: old.run + 1,
    earlier,
    startedAt: Date.now(),
    progress: firstProgress(plan),
    isRepaired: false,
  };
}

/** Going on from a limit allows as much again. */
function withLimitsRaised(plan: Plan, progress: Progress): Plan {
  const { maxPages, maxRows, delayMs } = plan.limits;
  const raised = (limit: number | undefined, count: number): number | undefined =>
    limit !== undefined && count >= limit ? 2 * limit : limit;
  const limits = {
    delayMs,
    maxPages: raised(maxPages, progress.pages),
    maxRows: raised(maxRows, progress.rows),
  };
  return isAtLimit(plan, progress) ? { ...plan, limits } : plan;
}

/** A permission prompt closes the popup in which the user was setting up a collection. */
export async function reopenSetUp(): Promise<void> {
  const tabId =
    (await browser.tabs.query({ active: true, lastFocusedWindow: true })).at(0)?.id ??
    browser.tabs.TAB_ID_NONE;
  const draft = await readCollectDraft(tabId);
  if (draft?.isAsking) await browser.action.openPopup().catch(() => undefined);
}
