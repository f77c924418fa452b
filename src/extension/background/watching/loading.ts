// Gets a watch's page, by the cheapest way that shows what the user saw.
import browser from 'webextension-polyfill';
import { maxBy, shareOf } from '../../../core/collections.ts';
import { squash } from '../../../core/page/text.ts';
import type { Outcome } from '../../../core/watching/check.ts';
import { impostorIn } from '../../../core/maintenance/impostors.ts';
import { read, textsOf } from '../../../core/watching/subject.ts';
import { fetchOutcome } from '../../../network/outcome.ts';
import { patternOf } from '../../store/sites.ts';
import { subjectOf } from '../../../core/watching/stored-subject.ts';
import { type Watch } from '../../store/watches.ts';
import { loadInTab } from './tabs.ts';

type Method = NonNullable<Watch['method']>;

export interface Loaded {
  outcome: Outcome;
  method: Method | undefined;
  differs: boolean;
}

/** Adverts and greetings differ between any two loads, so not all of what the user saw need be there. */
const MIN_AGREEMENT = 0.85;

export async function load(watch: Watch): Promise<Loaded> {
  const { url, method, differs } = watch;
  // A recent toolbar click would let the fetch through, and the watch would then fail later on.
  if (!(await browser.permissions.contains({ origins: [patternOf(url)] }))) {
    return {
      outcome: {
        trouble: { status: 'needs-permission', reason: `Gleaner may not read ${new URL(url).hostname}.` },
      },
      method,
      differs,
    };
  }
  return method ? { outcome: await loadBy(method, watch), method, differs } : chooseMethod(watch);
}

function loadBy(method: Method, { url, state }: Watch): Promise<Outcome> {
  return method === 'fetch' ? fetchOutcome(url, state.validators) : loadInTab(url, method === 'window');
}

async function chooseMethod(watch: Watch): Promise<Loaded> {
  const tried: { method: Method; outcome: Outcome; agreement: number }[] = [];
  for (const method of ['fetch', 'tab', ...(watch.allowsWindow ? (['window'] as const) : [])] as const) {
    const outcome = await loadBy(method, watch);
    tried.push({ method, outcome, agreement: agreementOf(watch, outcome) });
    // A server that is down or asks for patience is not asked again another way.
    if (
      tried[tried.length - 1].agreement >= MIN_AGREEMENT ||
      ('trouble' in outcome && !/\b40[13]\b|sign-in/.test(outcome.trouble.reason))
    )
      break;
  }
  const { method, outcome, agreement } = maxBy(tried, (each) => each.agreement) ?? tried[0];
  return { outcome, method, differs: agreement < MIN_AGREEMENT };
}

/** The share of what the user saw that a load shows too; below zero if it is not the page at all. */
function agreementOf(watch: Watch, outcome: Outcome): number {
  if (!('page' in outcome) || impostorIn(outcome.page, watch.url, undefined)) return -2;
  const reading = read(subjectOf(watch), outcome.page);
  if (!reading) return -1;
  // Figures may have moved on since the user looked.
  const masked = (text: string): string => squash(text).replace(/\d+/g, '0');
  const shown = masked(textsOf(reading).join(''));
  return watch.expected.length > 0 ? shareOf(watch.expected, (text) => shown.includes(masked(text))) : 1;
}
