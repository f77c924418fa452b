// The pages that the worker holds.
import type { Page } from '../../../core/page/page.ts';
import { readExample } from '../../store/example-pages.ts';

/** Kept so that their tokens are made once, however often the user labels. */
const pages = new Map<string, Page>();

/** A side panel may stay open for days. */
const MAX_PAGES = 12;

export function cachePage(key: string, page: Page): void {
  pages.delete(key);
  pages.set(key, page);
  for (const oldest of [...pages.keys()].slice(0, -MAX_PAGES)) pages.delete(oldest);
}

/** Returns the page's title. */
export async function cacheHtml(key: string, bytes: Uint8Array): Promise<string> {
  const { readPage } = await import('../../../capture/html.ts');
  const page = readPage(bytes);
  cachePage(key, page);
  return page.title;
}

/** The page that the view has handed over, or else a stored example. */
export async function getPage(key: string): Promise<Page> {
  const page = pages.get(key) ?? (await readExample(key));
  cachePage(key, page);
  return page;
}
