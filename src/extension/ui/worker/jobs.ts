// Work too long for a view's own thread.
import { InputError } from '../../../core/errors.ts';
import { exportTable } from '../../../core/export/formats.ts';
import { type Preview, buildPreview } from '../../../core/wrappers/training/preview.ts';
import { relearn, type TrainingSet } from '../../../core/wrappers/training/training-set.ts';
import type { Field, Wrapper } from '../../../core/wrappers/model/wrapper.ts';
import { makeBackup } from '../../store/backup/file.ts';
import { restoreBackup } from '../../store/backup/restore.ts';
import { importWrapper } from '../../store/wrapper-files.ts';
import * as collectJobs from './collect-jobs.ts';
import * as detailJobs from './detail-jobs.ts';
import * as historyJobs from './history-jobs.ts';
import * as methodJobs from './method-jobs.ts';
import { keepHtml, keepPage, pageOf } from './pages.ts';
import * as upkeepJobs from './upkeep-jobs.ts';
import * as watchJobs from './watch-jobs.ts';

async function learn(teaching: TrainingSet): Promise<Field[]> {
  const loaded = new Map(
    await Promise.all(teaching.lessons.map(async ({ page }) => [page, await pageOf(page)] as const)),
  );
  return relearn(teaching, (key) => {
    const page = loaded.get(key);
    if (!page) throw new InputError('An example page is missing.');
    return page;
  });
}

async function preview(wrapper: Pick<Wrapper, 'fields' | 'machines'>, key: string): Promise<Preview> {
  return buildPreview(wrapper, await pageOf(key));
}

export const JOBS = {
  exportTable,
  keepHtml,
  keepPage,
  learn,
  preview,
  importWrapper,
  makeBackup,
  restoreBackup,
  ...collectJobs,
  ...detailJobs,
  ...historyJobs,
  ...methodJobs,
  ...upkeepJobs,
  ...watchJobs,
};
export type Jobs = typeof JOBS;
