// Checks one watch. Nothing is written until the end, and then all at once, so a check that is cut short is simply done again.
import { inGroups, markOf } from '../../../core/changes/marks.ts';
import { messageOf } from '../../../core/errors.ts';
import { checked } from '../../../core/json.ts';
import { parsePage } from '../../../core/page/schema.ts';
import { shorten } from '../../../core/page/text.ts';
import { check, nextBaselines, type Outcome, type Step, withEvent } from '../../../core/watching/check.ts';
import { detailsOfNew, type NewDetails } from '../../../core/watching/new-details.ts';
import { nextCheck } from '../../../core/watching/schedule.ts';
import { storedSubject, subjectOf } from '../../../core/watching/stored-subject.ts';
import { read } from '../../../core/watching/subject.ts';
import { gunzip } from '../../store/compression.ts';
import { database } from '../../store/database.ts';
import { withinCount } from '../../store/retention.ts';
import { readSettings } from '../../store/settings.ts';
import { changeHistoryIn, readHistory, type Snapshot, snapshotOf } from '../../store/versions.ts';
import { type Alert, BaselinesSchema, listWebhooks, type Watch, WatchSchema } from '../../store/watches.ts';
import { t } from '../../text.ts';
import { load, type Loaded, withWebOf } from './loading.ts';

/** An alert keeps this many of its lines, and marks this many changes; the page's history has the rest. */
const MAX_DETAILS = 200;
const MAX_MARKED = 100;

/** Returns how long the server asked to be left alone, if it did. */
export async function checkWatch(watch: Watch): Promise<number | undefined> {
  const loaded = await load(watch);
  const fresh = 'page' in loaded.outcome ? await snapshotOf(loaded.outcome.page) : undefined;
  const isSame = fresh !== undefined && fresh.key === watch.baselineKey;
  const outcome: Outcome = isSame ? { isUnchanged: true } : loaded.outcome;
  const stored =
    'page' in outcome
      ? checked(BaselinesSchema, (await (await database()).get('baselines', watch.id)) ?? [])
      : [];
  const step = await stepOf(watch, stored, outcome);
  const isSetUp = !watch.method && step.baseline !== undefined;
  const warning = {
    headline: t('A fresh load looks different'),
    details: [
      t(
        'What you saw may come from a form, a filter or scrolling. The watch follows the page as it first loads.',
      ),
    ],
  };
  await commit(
    watch,
    loaded,
    isSetUp && loaded.differs ? withEvent(step, 'notice', warning) : step,
    stored,
    step.baseline && fresh,
  );
  return 'trouble' in outcome ? outcome.retryAfterMs : undefined;
}

/** A fault of Gleaner's own is shown as the watch's state, like any other. */
async function stepOf(watch: Watch, stored: readonly ArrayBuffer[], outcome: Outcome): Promise<Step> {
  const { url, conditions, state } = watch;
  try {
    const pages = await Promise.all(stored.map(async (bytes) => parsePage(JSON.parse(await gunzip(bytes)))));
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
  } catch (error) {
    return check(
      { url, conditions, subject: { kind: 'page' } },
      state,
      [],
      { trouble: { status: 'broken', reason: messageOf(error) } },
      Date.now(),
    );
  }
}

async function alertsOf(watch: Watch, { events, changes, baseline, subject }: Step): Promise<Alert[]> {
  if (events.length === 0) return [];
  const deliveries = (await listWebhooks()).map(({ id }) => ({ webhook: id, attempts: 0, error: '' }));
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
    at: Date.now(),
    headline,
    details: details.slice(0, MAX_DETAILS),
    marks: kind === 'alert' ? marks : [],
    unread: 1,
    isNotified: false,
    deliveries,
    due: 0,
  }));
}

async function commit(
  watch: Watch,
  { outcome, method, differs }: Loaded,
  step: Step,
  stored: readonly ArrayBuffer[],
  snapshot: Snapshot | undefined,
): Promise<void> {
  const { state, baseline } = step;
  const alerts = await alertsOf(watch, step);
  const isWorthKeeping = snapshot && (baseline?.isNews || stored.length === 0);
  const versionsPerPage = isWorthKeeping ? (await readSettings()).versionsPerPage : 0;
  const transaction = (await database()).transaction(
    ['watches', 'baselines', 'alerts', 'histories', 'snapshots'],
    'readwrite',
  );
  const write = async (): Promise<void> => {
    const record = await transaction.objectStore('watches').get(watch.id);
    const current = record === undefined ? undefined : checked(WatchSchema, record);
    // The user may have deleted the watch, restored it or undone its repair while it was being checked.
    if (!current || current.state.checkedAt !== watch.state.checkedAt || current.method !== watch.method)
      return;
    if (current.baselineKey !== watch.baselineKey) return;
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
    await transaction.objectStore('watches').put(
      {
        ...current,
        ...settled,
        state,
        due: current.isPaused ? undefined : isAskedAgain ? current.due : next,
      },
      watch.id,
    );
    if (snapshot)
      await transaction
        .objectStore('baselines')
        .put(nextBaselines(stored, snapshot.bytes, baseline?.isNews ?? false), watch.id);
    if (isWorthKeeping)
      await changeHistoryIn(
        transaction,
        snapshot.page.url,
        (history) => withinCount(history, versionsPerPage),
        snapshot,
      );
    for (const alert of alerts) await transaction.objectStore('alerts').put(alert, alert.id);
  };
  const abandon = (error: unknown): never => {
    if (!transaction.error) transaction.abort();
    throw error;
  };
  await Promise.all([write().catch(abandon), transaction.done]);
}
