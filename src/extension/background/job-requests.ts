// What the views ask the worker to do with jobs.
import * as v from 'valibot';
import browser from 'webextension-polyfill';
import { InputError } from '../../core/errors.ts';
import { parseWithSchema } from '../../core/json.ts';
import { isWebAddress } from '../../core/page/addresses.ts';
import { serializePage } from '../../core/page/json.ts';
import { wrapperFromJson } from '../../core/wrappers/file.ts';
import { PROMPT_MS, reconcileJobs } from '../../jobs/access.ts';
import { applyAction, applyEdit, JOB_ACTIONS } from '../../jobs/model/actions.ts';
import { jobFromJson, SettingsSchema } from '../../jobs/model/job.ts';
import { ScheduleSchema } from '../../jobs/model/schedule.ts';
import { MAX_TRIED, samplePages } from '../../jobs/reading/sampling.ts';
import { PageLoader } from '../../jobs/source/loader.ts';
import type { RequestOf, WorkerReplies } from '../messages.ts';
import { isPermitted } from '../permissions.ts';
import { readCollectDraft } from '../store/collect-draft.ts';
import { write } from '../store/database.ts';
import { deleteJob, JOB_STORES, jobs } from '../store/jobs.ts';
import { t } from '../text.ts';
import { keepAlive, ports } from './engine.ts';
import { findLentTab, lendTab } from './ports/pages.ts';

const EditSchema = v.partial(
  v.object({ ...SettingsSchema.entries, schedule: v.nullable(ScheduleSchema), allowsWindow: v.boolean() }),
);

/** The prompt for permission may close the view that asks, so jobs are stored first and start with the grant. */
export async function addJobs(request: RequestOf<'add-jobs'>): Promise<void> {
  const added = request.jobs.map((json) => ({ ...jobFromJson(json), due: Date.now() + PROMPT_MS }));
  if (request.tabId !== undefined) await lendTab(added[0].id, request.tabId);
  await write(['jobs'], (transaction) =>
    Promise.all(added.map((job) => jobs.change(job.id, (old) => old ?? job, transaction))),
  );
  await reconcileJobs(ports);
}

export async function editJob(request: RequestOf<'edit-job'>): Promise<void> {
  const edit = parseWithSchema(EditSchema, request.edit);
  await ports.storage.updateJobs([request.id], (job) => applyEdit(job, edit, Date.now()));
}

export async function actOnJobs({ ids, ...request }: RequestOf<'act-on-jobs'>): Promise<void> {
  const action = parseWithSchema(v.picklist(JOB_ACTIONS), request.action);
  for (const { id, source } of (await jobs.getMany(ids)).filter(({ run }) => run)) {
    // A run that starts afresh cannot use a tab that the last one has paged or scrolled.
    if (action !== 'resume' && action !== 'pause') await lendTab(id, undefined);
    // A list that scrolls needs its tab in view.
    const tabId = action === 'resume' && source.scrolls ? (await findLentTab(id))?.id : undefined;
    if (tabId !== undefined) await browser.tabs.update(tabId, { active: true });
  }
  await ports.storage.updateJobs(ids, (job) => applyAction(job, action, Date.now()));
}

export async function deleteJobs({ ids }: RequestOf<'delete-jobs'>): Promise<void> {
  await write(JOB_STORES, (transaction) => Promise.all(ids.map((id) => deleteJob(transaction, id))));
}

/** Reads a few pages for a view that proposes their fields. */
export function sampleForView({
  urls,
  wrapper,
}: RequestOf<'sample-pages'>): Promise<WorkerReplies['sample-pages']> {
  return keepAlive(async () => {
    const addresses = urls.filter(isWebAddress).slice(0, MAX_TRIED);
    if (!(await isPermitted(addresses))) throw new InputError(t('Gleaner may not read that site.'));
    const loader = new PageLoader(ports);
    const known = wrapper === undefined ? undefined : wrapperFromJson(wrapper);
    const { pages, inTab } = await samplePages(addresses, known, loader).finally(() => loader.close());
    return { inTab, pages: [...pages].map(([url, page]) => ({ url, page: serializePage(page) })) };
  });
}

/** A permission prompt closes the popup in which the user was setting up a collection. */
export async function reopenSetUp(): Promise<void> {
  const [tab] = await browser.tabs.query({ active: true, lastFocusedWindow: true });
  const draft = await readCollectDraft(tab?.id ?? browser.tabs.TAB_ID_NONE);
  if (draft?.isAsking) await browser.action.openPopup().catch(() => undefined);
}
