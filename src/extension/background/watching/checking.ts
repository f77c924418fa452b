// Checks one watch. Nothing is written until the end, and then all at once, so a check that is cut short is simply done again.
import * as v from 'valibot';
import { identityOf } from '../../../core/changes/addresses.ts';
import { inGroups, markOf } from '../../../core/changes/marks.ts';
import { messageOf } from '../../../core/errors.ts';
import { parseWithSchema } from '../../../core/json.ts';
import type { Page } from '../../../core/page/page.ts';
import { shorten } from '../../../core/page/text.ts';
import { NewerReleaseError } from '../../../core/stored-format.ts';
import { check, nextBaselines, type Outcome, type Step, withEvent } from '../../../jobs/watching/check.ts';
import { detailsOfNew, type NewDetails } from '../../../jobs/watching/new-details.ts';
import { nextCheck } from '../../../jobs/watching/schedule.ts';
import { storedSubject, subjectOf } from '../../../jobs/watching/stored-subject.ts';
import { read } from '../../../jobs/watching/subject.ts';
import { withDeadline } from '../../../network/deadline.ts';
import { isPermitted } from '../../permissions.ts';
import { addAlert, type NewAlert } from '../../store/alerts.ts';
import { unpackPage } from '../../store/compression.ts';
import { database, write } from '../../store/database.ts';
import { withinCount } from '../../store/retention.ts';
import { readSettings } from '../../store/settings.ts';
import { changeHistoryIn, histories, readHistory, type Snapshot, snapshotOf } from '../../store/versions.ts';
import { BaselinesSchema, type Watch, watches } from '../../store/watches.ts';
import { t } from '../../text.ts';
import { reconcileWatches } from './access.ts';
import { load, type Loaded, withWebOf } from './loading.ts';

/** An alert keeps this many of its lines, and marks this many changes; the page's history has the rest. */
const MAX_DETAILS = 200;
const MAX_MARKED = 100;

/** Every step of a load has its own limit. This is above their sum for twenty slow pages, and catches whatever they miss. */
const MAX_LOAD_MINUTES = 20;

interface Checked extends Loaded {
  step: Step;
  /** The earlier baselines that are still of use. */
  stored: readonly ArrayBuffer[];
  snapshot?: Snapshot;
}

/** Returns how long the server asked to be left alone, if it did. */
export async function checkWatch(watch: Watch): Promise<number | undefined> {
  // A recent toolbar click would let the fetch through, and the watch would then fail later on.
  const result =
    (await isPermitted([watch.url])) &&
    (await attempt(watch).catch((error: unknown) => failedCheck(watch, error)));
  // Access that is revoked in mid-check shows as a bare network error.
  if (!result || (result.step.state.status !== 'ok' && !(await isPermitted([watch.url])))) {
    await reconcileWatches();
    return undefined;
  }
  await commit(watch, result);
  return 'trouble' in result.outcome ? result.outcome.retryAfterMs : undefined;
}

/** Records that a watch could not be checked, which then shows as its state like any other trouble. */
export function failWatch(watch: Watch, reason: string): Promise<void> {
  return commit(watch, failedCheck(watch, reason));
}

function failedCheck({ url, conditions, state, method, differs }: Watch, error: unknown): Checked {
  const outcome = { trouble: { status: 'broken', reason: messageOf(error) } } as const;
  const step = check({ url, conditions, subject: { kind: 'page' } }, state, [], outcome, Date.now());
  return { outcome, method, differs, step, stored: [] };
}

async function attempt(watch: Watch): Promise<Checked> {
  const overrun = t('The check did not end within {minutes} minutes.', { minutes: MAX_LOAD_MINUTES });
  const loaded = await withDeadline(load(watch), MAX_LOAD_MINUTES * 60_000, overrun);
  const fresh = 'page' in loaded.outcome ? await snapshotOf(loaded.outcome.page) : undefined;
  const outcome: Outcome = fresh && fresh.key === watch.baselineKey ? { isUnchanged: true } : loaded.outcome;
  const { stored, pages } = 'page' in outcome ? await readBaselines(watch) : { stored: [], pages: [] };
  let step = await stepOf(watch, pages, outcome);
  if (step.baseline && !watch.method && loaded.differs)
    step = withEvent(step, 'notice', {
      headline: t('A fresh load looks different'),
      details: [
        t(
          'What you saw may come from a form, a filter or scrolling. The watch follows the page as it first loads.',
        ),
      ],
    });
  if (step.baseline && watch.baselineKey !== undefined && pages.length === 0)
    step = withEvent(step, 'notice', {
      headline: t('A change may have been missed'),
      details: [
        t(
          'The page differs from its saved copy, which is damaged. The watch goes on from the page as it is now.',
        ),
      ],
    });
  return { ...loaded, step, stored, snapshot: step.baseline && fresh };
}

/** Returns the baselines after the last that is damaged, since those before it would bring back changes already told. */
async function readBaselines({ id }: Watch): Promise<{ stored: ArrayBuffer[]; pages: Page[] }> {
  const stored = parseWithSchema(
    v.fallback(BaselinesSchema, []),
    await (await database()).get('baselines', id),
  );
  const skipDamaged = (error: unknown): undefined => {
    if (error instanceof NewerReleaseError) throw error;
  };
  const pages = await Promise.all(stored.map((bytes) => unpackPage(bytes).catch(skipDamaged)));
  const first = pages.lastIndexOf(undefined) + 1;
  return { stored: stored.slice(first), pages: pages.slice(first).filter((page) => page !== undefined) };
}

async function stepOf(watch: Watch, pages: readonly Page[], outcome: Outcome): Promise<Step> {
  const { url, conditions, state } = watch;
  const overrulings = pages.length > 0 ? (await readHistory(url))?.overrulings : undefined;
  const stepWith = (details?: NewDetails): Step =>
    check(
      { url, conditions, subject: subjectOf(watch), overrulings, details },
      state,
      pages,
      outcome,
      Date.now(),
    );
  const step = stepWith();
  const added = (watch.wantsDetails && step.records?.added) || [];
  return added.length > 0
    ? stepWith(await withWebOf(watch.method, (web) => detailsOfNew(added, url, web)))
    : step;
}

function alertsOf(watch: Watch, { events, changes, baseline, subject }: Step): NewAlert[] {
  if (events.length === 0) return [];
  const outline = baseline && subject && read(subject, baseline.page)?.outline;
  const marks = outline
    ? inGroups(changes.slice(0, MAX_MARKED)).map((group) => group.map((change) => markOf(outline, change)))
    : [];
  return events.map(({ number, kind, headline, details }) => ({
    id: `${watch.id}-${number}`,
    watch: watch.id,
    kind,
    title: watch.title || shorten(baseline?.page.title || watch.url, MAX_DETAILS),
    url: watch.url,
    headline,
    details: details.slice(0, MAX_DETAILS),
    marks: kind === 'alert' ? marks : [],
  }));
}

async function commit(
  watch: Watch,
  { outcome, method, differs, step, stored, snapshot }: Checked,
): Promise<void> {
  const { state, baseline } = step;
  const alerts = alertsOf(watch, step);
  const isWorthKeeping = snapshot && (baseline?.isNews || stored.length === 0);
  const versionsPerPage = isWorthKeeping ? (await readSettings()).versionsPerPage : 0;
  await write(
    ['watches', 'baselines', 'alerts', 'webhooks', 'histories', 'snapshots'],
    async (transaction) => {
      const current = await watches.get(watch.id, transaction);
      // The user may have deleted the watch, undone its repair or revoked its access while it was being checked.
      if (!current || current.state.checkedAt !== watch.state.checkedAt || current.method !== watch.method)
        return;
      if (current.baselineKey !== watch.baselineKey || current.state.status !== watch.state.status) return;
      const isAskedAgain = current.due !== watch.due && (current.due ?? Infinity) <= Date.now();
      const next = nextCheck(
        current.schedule,
        Date.now(),
        state.failures,
        'trouble' in outcome ? outcome.retryAfterMs : 0,
      );
      const settled = snapshot
        ? {
            method,
            differs,
            baselineKey: snapshot.key,
            subject: step.subject ? storedSubject(step.subject) : current.subject,
            title: current.title || snapshot.page.title,
            expected: differs ? current.expected : [],
          }
        : {};
      const due = current.isPaused ? undefined : isAskedAgain ? current.due : next;
      await watches.put(transaction, watch.id, { ...current, ...settled, state, due });
      if (snapshot)
        await transaction
          .objectStore('baselines')
          .put(nextBaselines(stored, snapshot.bytes, baseline?.isNews ?? false), watch.id);
      // A damaged history is shown in the dashboard, and must not cost the user an alert.
      if (isWorthKeeping && !(await histories.isDamaged(identityOf(snapshot.page.url), transaction)))
        await changeHistoryIn(
          transaction,
          snapshot.page.url,
          (history) => withinCount(history, versionsPerPage),
          snapshot,
        );
      for (const alert of alerts) await addAlert(transaction, alert);
    },
  );
}
