// One check of a command-line watch: from its state file, through the network, to its next state file.

import type { Web } from '../../core/collecting/web.ts';
import { listWrapperOf, mainListOf } from '../../core/details/unlabelled.ts';
import type { Page } from '../../core/page/page.ts';
import {
  check,
  nextBaselines,
  type Outcome,
  type State,
  type Step,
  type Terms,
} from '../../core/watching/check.ts';
import { loadSpan } from '../../core/watching/load-span.ts';
import { detailsOfNew, type NewDetails } from '../../core/watching/new-details.ts';
import { MAX_RETRY_AFTER_MS } from '../../core/watching/schedule.ts';
import { spanIn } from '../../core/watching/span.ts';
import { storedSubject, subjectOf } from '../../core/watching/stored-subject.ts';
import type { Subject } from '../../core/watching/subject.ts';
import { asOutcome, failureOf, fetchOutcome } from '../../network/outcome.ts';
import { NodeWeb } from '../collecting/node-web.ts';
import { HEADERS, PageLoader } from '../sources/loader.ts';
import { pack, readState, shortHash, type WatchFile, writeState } from './state-file.ts';

/** How much of the site a check reads, and how. */
export interface Reach {
  renders: boolean;
  pages: number;
  wantsDetails: boolean;
}

/** A dead webhook must not make the state grow for ever. */
const MAX_OUTBOX = 100;

export async function checkOnce(
  terms: Terms,
  path: string,
  reach: Reach,
  webhooks: readonly string[],
): Promise<{ step: Step; file: WatchFile }> {
  const { url } = terms;
  const { file: old, pages } = await readState(path, url);
  if (Date.now() < old.notBefore) return { step: { state: old.state, events: [], changes: [] }, file: old };
  // A wrapper file that the user has changed replaces whatever the watch made of the old one.
  const origin = shortHash(storedSubject(terms.subject));
  const kept = old.kept?.origin === origin ? subjectOf(old.kept) : terms.subject;
  const web = new NodeWeb({ renders: reach.renders, obeysRobots: false });
  try {
    const outcome = await load(url, kept, reach, old.state, web);
    const subject = reach.pages > 1 && 'page' in outcome ? asListing(kept, outcome.page) : kept;
    const now = Date.now();
    const stepWith = (details?: NewDetails): Step =>
      check({ ...terms, subject, details }, old.state, pages, outcome, now);
    const plain = stepWith();
    const added = (reach.wantsDetails && plain.records?.added) || [];
    const step = added.length > 0 ? stepWith(await detailsOfNew(added, url, web)) : plain;
    const title = (step.baseline?.page ?? pages.at(-1))?.title || new URL(url).host;
    const messages = step.events.map(({ number, ...event }) => ({
      ...event,
      id: `${shortHash([path, now])}-${number}`,
      title,
      url,
      at: now,
    }));
    const file = {
      url,
      state: step.state,
      kept: step.subject ? { origin, subject: storedSubject(step.subject) } : old.kept,
      notBefore:
        'trouble' in outcome && outcome.retryAfterMs
          ? now + Math.min(outcome.retryAfterMs, MAX_RETRY_AFTER_MS)
          : 0,
      outbox: [
        ...old.outbox,
        ...messages.flatMap((message) =>
          webhooks.map((webhook) => ({ webhook: shortHash(webhook), message })),
        ),
      ].slice(-MAX_OUTBOX),
      baselines: step.baseline
        ? nextBaselines(old.baselines, pack(step.baseline.page), step.baseline.isNews)
        : old.baselines,
    };
    await writeState(path, file);
    return { step, file };
  } finally {
    await web.close();
  }
}

async function load(
  url: string,
  subject: Subject,
  { renders, pages }: Reach,
  { validators }: State,
  web: Web,
): Promise<Outcome> {
  if (pages > 1)
    return asOutcome(await loadSpan(url, pages, subject.kind === 'page' ? undefined : subject.wrapper, web));
  if (!renders) return fetchOutcome(url, validators, HEADERS);
  const loader = new PageLoader({ render: true });
  return loader
    .load(url)
    .then(asOutcome, failureOf)
    .finally(() => loader.close());
}

/** Lines shift from page to page, so only records can be followed across them. */
function asListing(subject: Subject, page: Page): Subject {
  const [first] = spanIn(page).pages;
  const records = subject.kind === 'page' ? mainListOf(first) : undefined;
  return records ? { kind: 'records', wrapper: listWrapperOf(first, records) } : subject;
}
