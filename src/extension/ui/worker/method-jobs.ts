// The worker's jobs for the published methods, which load on the first of them.
import type { Span } from '../../../core/page/page.ts';
import { parsePage } from '../../../core/page/schema.ts';
import { analyse } from '../../../core/regions/auto/auto.ts';
import type { MethodName } from '../../../core/regions/published/catalog.ts';
import type { ExtractorInputs } from '../../../core/regions/published/method.ts';
import type { RegionRule } from '../../../core/regions/published/rule.ts';
import type { ExtractorRun } from '../../../core/regions/published/methods/run.ts';
import { findSimilarUrl } from '../../../core/regions/published/similar-url.ts';
import { textOf } from '../../../core/page/text.ts';
import { runToCompletion } from '../../../core/task.ts';
import { keepPage, pageOf } from './pages.ts';

/** Further pages are given by their keys. */
export type Inputs = Omit<ExtractorInputs, 'other' | 'empty'> & { other?: string; empty?: string };

/** Returns what a view can offer for the inputs that a method may need. */
export function keepLooks(
  key: string,
  json: string,
  records: readonly Span[],
): { address: string | undefined; examples: string[] } {
  const page = parsePage(JSON.parse(json));
  keepPage(key, page);
  return {
    address: findSimilarUrl(page),
    examples: records.slice(0, 2).map((record) => textOf(page, record)),
  };
}

export async function keepDownload(key: string, address: string): Promise<string> {
  const { fetchPage } = await import('../../../network/fetch-page.ts');
  const { page } = await fetchPage(address);
  keepPage(key, page);
  return page.title;
}

export async function runPublished(
  how: MethodName | RegionRule,
  key: string,
  inputs: Inputs,
): Promise<ExtractorRun & { ms: number }> {
  const { runMethod, applyRegionRule } = await import('../../../core/regions/published/methods/run.ts');
  const [page, other, empty] = [
    await pageOf(key),
    ...(await Promise.all(
      [inputs.other, inputs.empty].map(async (each) => (each ? pageOf(each) : undefined)),
    )),
  ];
  const started = performance.now();
  const run =
    typeof how === 'string' ? runMethod(how, page, { ...inputs, other, empty }) : applyRegionRule(how, page);
  return { ...run, ms: performance.now() - started };
}

export async function runAuto(key: string): Promise<ExtractorRun & { ms: number }> {
  const page = await pageOf(key);
  const started = performance.now();
  const regions = runToCompletion(analyse(page))
    .regions.filter(({ kind }) => kind === 'data')
    .map(({ records }) => [...records]);
  return { regions, ms: performance.now() - started };
}
