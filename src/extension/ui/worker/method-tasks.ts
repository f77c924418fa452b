// These worker tasks run the published methods, whose code loads on first use.
import type { Span } from '../../../core/page/page.ts';
import { parsePage } from '../../../core/page/schema.ts';
import { textOf } from '../../../core/page/text.ts';
import { analyse } from '../../../core/regions/auto/auto.ts';
import type { MethodName } from '../../../core/regions/published/catalog.ts';
import type { ExtractorInputs } from '../../../core/regions/published/method.ts';
import type { ExtractorRun } from '../../../core/regions/published/methods/run.ts';
import type { RegionRule } from '../../../core/regions/published/rule.ts';
import { findSimilarUrl } from '../../../core/regions/published/similar-url.ts';
import { runToCompletion } from '../../../core/task.ts';
import { LoadError } from '../../../jobs/model/load-error.ts';
import { PageLoader } from '../../../jobs/source/loader.ts';
import { clock } from '../../background/ports/clock.ts';
import { cachePage, getPage } from './pages.ts';

/** These are a method's extra inputs, with each page given by its key in the worker's cache. */
export type MethodInputs = Omit<ExtractorInputs, 'other' | 'empty'> & { other?: string; empty?: string };

/** Caches a page with its layout and styles, and returns defaults for the extra inputs that a method may need. */
export function cacheStyledPage(
  key: string,
  json: string,
  records: readonly Span[],
): { address: string | undefined; examples: string[] } {
  const page = parsePage(JSON.parse(json));
  cachePage(key, page);
  return {
    address: findSimilarUrl(page),
    examples: records.slice(0, 2).map((record) => textOf(page, record)),
  };
}

export async function downloadAndCachePage(key: string, address: string): Promise<string> {
  const { fetchPage } = await import('../../../network/fetch-page.ts');
  const pages = { fetch: (url: string) => fetchPage(url) };
  const result = await new PageLoader({ clock, pages }).load(address, { by: 'fetch' });
  if (result instanceof LoadError) throw result;
  cachePage(key, result.page);
  return result.page.title;
}

export async function runPublished(
  how: MethodName | RegionRule,
  key: string,
  inputs: MethodInputs,
): Promise<ExtractorRun & { ms: number }> {
  const { runMethod, applyRegionRule } = await import('../../../core/regions/published/methods/run.ts');
  const [page, other, empty] = [
    await getPage(key),
    ...(await Promise.all(
      [inputs.other, inputs.empty].map(async (each) => (each ? getPage(each) : undefined)),
    )),
  ];
  const started = performance.now();
  const run =
    typeof how === 'string' ? runMethod(how, page, { ...inputs, other, empty }) : applyRegionRule(how, page);
  return { ...run, ms: performance.now() - started };
}

export async function runAuto(key: string): Promise<ExtractorRun & { ms: number }> {
  const page = await getPage(key);
  const started = performance.now();
  const regions = runToCompletion(analyse(page))
    .regions.filter(({ kind }) => kind === 'data')
    .map(({ records }) => [...records]);
  return { regions, ms: performance.now() - started };
}
