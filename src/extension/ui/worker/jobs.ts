// Work too long for a view's own thread.
import { InputError } from '../../../core/errors.ts';
import { exportTable } from '../../../core/export/formats.ts';
import type { Page } from '../../../core/page/page.ts';
import { previewOf, type Preview } from '../../../core/teaching/preview.ts';
import { relearn, type Teaching } from '../../../core/teaching/teaching.ts';
import type { Field, Wrapper } from '../../../core/wrappers/wrapper.ts';
import { readExample } from '../../store/example-pages.ts';
import * as historyJobs from './history-jobs.ts';

/** Kept so that their tokens are made once, however often the user labels. */
const pages = new Map<string, Page>();

/** A side panel may stay open for days. */
const MAX_PAGES = 12;

function keepPage(key: string, page: Page): void {
  pages.delete(key);
  pages.set(key, page);
  for (const oldest of [...pages.keys()].slice(0, -MAX_PAGES)) pages.delete(oldest);
}

/** Returns the page's title. */
async function keepHtml(key: string, bytes: Uint8Array): Promise<string> {
  const { readPage } = await import('../../../capture/html.ts');
  const page = readPage(bytes);
  keepPage(key, page);
  return page.title;
}

/** The page that the view has handed over, or else a stored example. */
async function pageOf(key: string): Promise<Page> {
  const page = pages.get(key) ?? (await readExample(key));
  keepPage(key, page);
  return page;
}

async function learn(teaching: Teaching): Promise<Field[]> {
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
  return previewOf(wrapper, await pageOf(key));
}

export const JOBS = { exportTable, keepHtml, keepPage, learn, preview, ...historyJobs };
export type Jobs = typeof JOBS;
