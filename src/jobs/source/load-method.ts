// The one decision between a fetch, a tab and a window: the cheapest that shows what the user saw.

import { normaliseLink } from '../../core/changes/addresses.ts';
import { maxBy, sampleEvenly, shareOf } from '../../core/iterables.ts';
import { normalizeText } from '../../core/page/text.ts';
import type { Baseline } from '../model/baseline.ts';
import type { LoadMethod } from '../model/job.ts';
import { type ErrorCode, findLoadError, LoadError } from '../model/load-error.ts';
import { listTexts, type Observation, observe } from '../model/observation.ts';
import type { LoadedPage } from '../model/ports.ts';
import type { JobReading } from '../model/reading.ts';
import { PageLoader } from './loader.ts';

/** Adverts and greetings differ between any two loads, and a record may come or go, so not all need be there. */
const MIN_AGREEMENT = 0.85;

/** So many texts of each group, cut to this length, tell whether a fresh load shows the same page. */
const SAMPLE_SIZE = 60;
const SAMPLE_LENGTH = 60;

/** Errors that a real browser may get past. A server that is down or asks for patience is not asked again another way. */
const WORTH_ANOTHER_METHOD: readonly ErrorCode[] = [
  'forbidden',
  'sign-in',
  'moved',
  'challenge',
  'needs-browser',
];

/** Images are left out, since they load lazily. */
function groupTexts(observation: Observation): string[][] {
  const table = observation.kind === 'records' ? observation.table() : undefined;
  if (!table) return [listTexts(observation)];
  return table.columns
    .filter(({ kind }) => kind !== 'image')
    .map(({ kind, cells }) =>
      cells.filter(Boolean).map((cell) => (kind === 'link' ? normaliseLink(cell) : cell)),
    );
}

/** Returns some of what a page shows, for a source's `expected`. */
export function sampleTexts(observation: Observation): string[][] {
  return groupTexts(observation).map((texts) =>
    sampleEvenly(texts, SAMPLE_SIZE).map((text) => text.slice(0, SAMPLE_LENGTH)),
  );
}

/** Returns the share of the samples that a load shows, in the group where it is least. It is below zero for another page. */
function measureAgreement(
  reading: JobReading,
  expected: readonly string[][],
  loaded: Baseline | LoadError,
): number {
  if (loaded instanceof LoadError) return -3;
  const [page] = loaded.pages;
  if (findLoadError(page, { url: page.url })) return -2;
  const observation = observe(reading, loaded);
  if (!observation) return -1;
  // Figures may have moved on since the user looked.
  const mask = (text: string): string => normalizeText(text).replace(/\d+/g, '0');
  const shown = mask(groupTexts(observation).flat().join(''));
  return Math.min(
    1,
    ...expected
      .filter(({ length }) => length > 0)
      .map((texts) => shareOf(texts, (text) => shown.includes(mask(text)))),
  );
}

export interface LoadMethodChoice<Loaded> {
  by: LoadMethod;
  loaded: Loaded | LoadError;
  /** Whether even the best method showed less than was expected. */
  differs: boolean;
}

/** Tries the methods in turn until one agrees, and otherwise returns the one that came closest. */
export async function chooseLoadMethod<Loaded extends Baseline>(
  methods: readonly LoadMethod[],
  { reading, expected }: { reading: JobReading; expected: readonly string[][] },
  load: (by: LoadMethod) => Promise<Loaded | LoadError>,
): Promise<LoadMethodChoice<Loaded>> {
  const tried: (LoadMethodChoice<Loaded> & { agreement: number })[] = [];
  for (const by of methods) {
    const loaded = await load(by);
    const agreement = measureAgreement(reading, expected, loaded);
    tried.push({ by, loaded, agreement, differs: agreement < MIN_AGREEMENT });
    if (
      agreement >= MIN_AGREEMENT ||
      (loaded instanceof LoadError && !WORTH_ANOTHER_METHOD.includes(loaded.code))
    )
      break;
  }
  return maxBy(tried, ({ agreement }) => agreement) ?? tried[0];
}

/** The same decision where a tab is known to work, because the user is looking at one. It returns the page if a fetch will do. */
export async function tryFetch(
  loader: PageLoader,
  url: string,
  wanted: { reading: JobReading; expected: readonly string[][] },
): Promise<LoadedPage | undefined> {
  const { loaded, differs } = await chooseLoadMethod(['fetch'], wanted, async (by) => {
    const result = await loader.load(url, { by });
    return result instanceof LoadError ? result : { ...result, pages: [result.page], hasMore: false };
  });
  return differs || loaded instanceof LoadError ? undefined : loaded;
}
