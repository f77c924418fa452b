// Lists the tasks that would block a view's own thread. A view calls them by name, through `inWorker`.
import { InputError } from '../../../core/errors.ts';
import { exportTable } from '../../../core/export/formats.ts';
import type { Field, Wrapper } from '../../../core/wrappers/model/wrapper.ts';
import { buildPreview, type Preview } from '../../../core/wrappers/training/preview.ts';
import { relearn, type TrainingSet } from '../../../core/wrappers/training/training-set.ts';
import { makeBackup } from '../../store/backup/file.ts';
import { restoreBackup } from '../../store/backup/restore.ts';
import { importWrapper } from '../../store/wrapper-files.ts';
import * as collectJobs from './collect-tasks.ts';
import * as detailTasks from './detail-tasks.ts';
import * as historyTasks from './history-tasks.ts';
import * as methodTasks from './method-tasks.ts';
import { cacheHtml, cachePage, getPage } from './pages.ts';
import * as repairTasks from './repair-tasks.ts';
import * as watchJobs from './watch-tasks.ts';

async function learn(teaching: TrainingSet): Promise<Field[]> {
  const loaded = new Map(
    await Promise.all(teaching.lessons.map(async ({ page }) => [page, await getPage(page)] as const)),
  );
  return relearn(teaching, (key) => {
    const page = loaded.get(key);
    if (!page) throw new InputError('An example page is missing.');
    return page;
  });
}

async function preview(wrapper: Pick<Wrapper, 'fields' | 'machines'>, key: string): Promise<Preview> {
  return buildPreview(wrapper, await getPage(key));
}

export const TASKS = {
  exportTable,
  cacheHtml,
  cachePage,
  learn,
  preview,
  importWrapper,
  makeBackup,
  restoreBackup,
  ...collectJobs,
  ...detailTasks,
  ...historyTasks,
  ...methodTasks,
  ...repairTasks,
  ...watchJobs,
};
export type WorkerTasks = typeof TASKS;
