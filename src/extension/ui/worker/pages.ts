// Caches the pages that the worker's tasks use.
import type { Page } from '../../../core/page/page.ts';
import { readExample } from '../../store/example-pages.ts';

/** Caching a page means that it is tokenised once, however often the user labels it. */
const pages = new Map<string, Page>();

/** A side panel may stay open for days, so the least recently used pages beyond this many are dropped. */
const MAX_PAGES = 12;

export function cachePage(key: string, page: Page): void {
  pages.delete(key);
  pages.set(key, page);
  for (const oldest of [...pages.keys()].slice(0, -MAX_PAGES)) pages.delete(oldest);
}

/** Parses and caches an HTML file, and returns its title. */
export async function cacheHtml(key: string, bytes: Uint8Array): Promise<string> {
  const { readPage } = await import('../../../capture/html.ts');
  const page = readPage(bytes);
  cachePage(key, page);
  return page.title;
}

/** Returns the cached page with this key, or else the stored example page. */
export async function getPage(key: string): Promise<Page> {
  const page = pages.get(key) ?? (await readExample(key));
  cachePage(key, page);
  return page;
}
