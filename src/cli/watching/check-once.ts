// One check of a command-line watch: from its state file, through the network, to its next state file.

import { learnListWrapper, findMainList } from '../../core/wrappers/unlabelled/learn.ts';
import type { Page } from '../../core/page/page.ts';
import {
  check,
  nextBaselines,
  type Outcome,
  type State,
  type Step,
  type Terms,
} from '../../jobs/watching/check.ts';
import { loadSpan } from '../../jobs/watching/load-span.ts';
import { detailsOfNew, type NewDetails } from '../../jobs/watching/new-details.ts';
import { MAX_RETRY_AFTER_MS } from '../../jobs/watching/schedule.ts';
import { spanIn } from '../../jobs/watching/span.ts';
import { storedSubject, subjectOf } from '../../jobs/watching/stored-subject.ts';
import type { Subject } from '../../jobs/watching/subject.ts';
import { asOutcome, failureOf } from '../../network/outcome.ts';
import { isWaiting } from '../clock.ts';
import { NodeWeb } from '../collecting/node-web.ts';
import { PageLoader } from '../sources/loader.ts';
import { type Finding, toFinding } from './findings.ts';
import { hashWebhook, type Webhook } from './outbox.ts';
import { pack, readState, shortHash, type WatchFile } from './state-file.ts';

/** How much of the site a check reads, and how. */
export interface Reach {
  renders: boolean;
  pages: number;
  wantsDetails: boolean;
}

/** A dead webhook or output must not make the state grow for ever. */
const MAX_OUTBOX = 100;

/** Returns the next state file, which the caller must save, and all that there is to print. */
export async function checkOnce(
  terms: Terms,
  path: string,
  reach: Reach,
  webhooks: readonly Webhook[],
): Promise<{ file: WatchFile; findings: Finding[] }> {
  const { url } = terms;
  const { file: old, pages } = await readState(path, url);
  const unprinted = old.unprinted ?? [];
  if (isWaiting({ since: old.state.checkedAt ?? 0, until: old.notBefore }, Date.now()))
    return { file: old, findings: unprinted };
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
    const findings = [...unprinted, toFinding(step)];
    const file = {
      ...old,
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
          webhooks.map((webhook) => ({ webhook: hashWebhook(webhook), message })),
        ),
      ].slice(-MAX_OUTBOX),
      unprinted: findings.filter(({ events }) => events.length > 0).slice(-MAX_OUTBOX),
      baselines: step.baseline
        ? nextBaselines(old.baselines, pack(step.baseline.page), step.baseline.isNews)
        : old.baselines,
    };
    return { file, findings };
  } finally {
    await web.close();
  }
}

async function load(
  url: string,
  subject: Subject,
  { renders, pages }: Reach,
  { validators }: State,
  web: NodeWeb,
): Promise<Outcome> {
  if (pages > 1)
    return asOutcome(await loadSpan(url, pages, subject.kind === 'page' ? undefined : subject.wrapper, web));
  if (!renders) return web.fetchIfChanged(url, validators);
  const loader = new PageLoader({ render: true });
  return loader
    .load(url)
    .then(asOutcome, failureOf)
    .finally(() => loader.close());
}

/** Lines shift from page to page, so only records can be followed across them. */
function asListing(subject: Subject, page: Page): Subject {
  const [first] = spanIn(page).pages;
  const records = subject.kind === 'page' ? findMainList(first) : undefined;
  return records ? { kind: 'records', wrapper: learnListWrapper(first, records) } : subject;
}
