// Gets a watch's page, by the cheapest way that shows what the user saw.
import type { Arrival, Web } from '../../../jobs/collecting/web.ts';
import { maxBy, shareOf } from '../../../core/iterables.ts';
import { impostorIn } from '../../../core/wrappers/verification/error-pages.ts';
import { normalizeText } from '../../../core/page/text.ts';
import { findShown, isText, spanOf } from '../../../core/page/tree.ts';
import type { Outcome } from '../../../jobs/watching/check.ts';
import { loadSpan } from '../../../jobs/watching/load-span.ts';
import { spanIn } from '../../../jobs/watching/span.ts';
import { subjectOf } from '../../../jobs/watching/stored-subject.ts';
import { read, textsOf } from '../../../jobs/watching/subject.ts';
import { asOutcome, fetchOutcome } from '../../../network/outcome.ts';
import type { Watch } from '../../store/watches.ts';
import { fetchingWeb, withTabs } from '../browsing/browser-web.ts';
import type { SteeredTab } from '../browsing/steered-tab.ts';

type Method = NonNullable<Watch['method']>;

export interface Loaded {
  outcome: Outcome;
  method: Method | undefined;
  differs: boolean;
}

/** Adverts and greetings differ between any two loads, so not all of what the user saw need be there. */
const MIN_AGREEMENT = 0.85;

/** Enough for what loads as it comes into view, and an end for a feed that has none. */
const MAX_SCROLLS = 4;
/** The time that a page gets to fetch what a scroll has brought into view. */
const LAZY_LOAD_MS = 500;

export async function load(watch: Watch): Promise<Loaded> {
  const { method, differs } = watch;
  return method ? { outcome: await loadBy(method, watch), method, differs } : chooseMethod(watch);
}

function loadBy(method: Method, watch: Watch): Promise<Outcome> {
  const { url, state, pages = 1 } = watch;
  const subject = subjectOf(watch);
  if (pages > 1 && subject.kind === 'records')
    return withWebOf(method, (web) => loadSpan(url, pages, subject.wrapper, web)).then(asOutcome);
  if (method === 'fetch') return fetchOutcome(url, state.validators);
  return withTabs(method === 'window', async (_, tab) =>
    asOutcome((await tab.open(url)) ?? (await lookAt(tab, method === 'window' ? MAX_SCROLLS : 0))),
  );
}

export function withWebOf<Result>(
  method: Method | undefined,
  work: (web: Web) => Promise<Result>,
): Promise<Result> {
  return method === 'fetch' ? work(fetchingWeb()) : withTabs(method === 'window', work);
}

async function lookAt(tab: SteeredTab, scrolls: number): Promise<Arrival> {
  let sight = await tab.look();
  for (let count = 0; count < scrolls && 'page' in sight; count++) {
    const { page } = sight;
    if (!(await tab.scroll(findShown(page, spanOf(page, 0), isText).at(-1) ?? 0, 'on'))) break;
    await fetchingWeb().sleep(LAZY_LOAD_MS);
    sight = await tab.look();
  }
  return sight;
}

async function chooseMethod(watch: Watch): Promise<Loaded> {
  const tried: { method: Method; outcome: Outcome; agreement: number }[] = [];
  for (const method of ['fetch', 'tab', ...(watch.allowsWindow ? (['window'] as const) : [])] as const) {
    const outcome = await loadBy(method, watch);
    tried.push({ method, outcome, agreement: agreementOf(watch, outcome) });
    // A server that is down or asks for patience is not asked again another way.
    if (
      tried[tried.length - 1].agreement >= MIN_AGREEMENT ||
      ('trouble' in outcome && !/\b40[13]\b|sign-in|behind a button/.test(outcome.trouble.reason))
    )
      break;
  }
  const { method, outcome, agreement } = maxBy(tried, (each) => each.agreement) ?? tried[0];
  return { outcome, method, differs: agreement < MIN_AGREEMENT };
}

/** The share of what the user saw that a load shows too; below zero if it is not the page at all. */
function agreementOf(watch: Watch, outcome: Outcome): number {
  if (!('page' in outcome) || impostorIn(spanIn(outcome.page).pages[0], watch.url, undefined)) return -2;
  const reading = read(subjectOf(watch), outcome.page);
  if (!reading) return -1;
  // Figures may have moved on since the user looked.
  const masked = (text: string): string => normalizeText(text).replace(/\d+/g, '0');
  const shown = masked(textsOf(reading).join(''));
  return watch.expected.length > 0 ? shareOf(watch.expected, (text) => shown.includes(masked(text))) : 1;
}
