// One check of a watch, as a pure step from its state to the next. The extension and the command line share it.
import * as v from 'valibot';
import type { Change, NoiseOverrides } from '../../core/changes/model/change.ts';
import type { RecordChanges } from '../../core/changes/records.ts';
import type { Summary } from '../../core/changes/summary.ts';
import type { Failure } from '../collecting/web.ts';
import { InputError } from '../../core/errors.ts';
import { saysEmpty } from '../../core/wrappers/verification/error-pages.ts';
import { impostorIn, noticeOn, type Trouble } from '../trouble.ts';
import type { Page } from '../../core/page/page.ts';
import type { Condition } from './conditions.ts';
import { checkConditions, evaluate, referencesOf } from './evaluate.ts';
import type { NewDetails } from './new-details.ts';
import { spanIn } from './span.ts';
import { differences, type Differences, read, type Reading, type Subject } from './subject.ts';
import { havingSeen, readableAmong, upkeepOf, withoutRedesign } from './upkeep.ts';

const STATUSES = ['ok', 'failing', 'signed-out', 'needs-permission', 'broken'] as const;

/** Times are in milliseconds since 1970. */
export const StateSchema = v.object({
  status: v.picklist(STATUSES),
  reason: v.string(),
  /** Checks in a row that went wrong. */
  failures: v.number(),
  /** The bad state that the user has been told of. */
  told: v.optional(v.picklist(STATUSES)),
  /** How many events there have been, which numbers the next. */
  events: v.number(),
  checkedAt: v.optional(v.number()),
  succeededAt: v.optional(v.number()),
  changedAt: v.optional(v.number()),
  /** For conditional requests. */
  validators: v.object({ etag: v.optional(v.string()), lastModified: v.optional(v.string()) }),
  references: v.record(v.string(), v.number()),
});

export type State = v.InferOutput<typeof StateSchema>;

export const FIRST_STATE: State = {
  status: 'ok',
  reason: '',
  failures: 0,
  events: 0,
  validators: {},
  references: {},
};

export type Outcome = { page: Page; validators: State['validators'] } | { isUnchanged: true } | Failure;

export interface Terms {
  url: string;
  subject: Subject;
  conditions: readonly Condition[];
  overrulings?: NoiseOverrides;
  details?: NewDetails;
}

export interface WatchEvent extends Summary {
  /** Unique in its watch, and the same if a check has to be done again. */
  number: number;
  /** An alert is about the page's data, and a notice about the watch itself. */
  kind: 'alert' | 'notice';
}

export interface Step {
  state: State;
  events: WatchEvent[];
  changes: Change[];
  records?: RecordChanges;
  /** The new baseline, and whether it differs enough from the old for that to be kept as history. */
  baseline?: { page: Page; isNews: boolean };
  /** With a new baseline: the subject from now on, whose wrapper may have been repaired. */
  subject?: Subject;
}

/** One or two failures are a blip. */
const FAILURES_TO_TELL = 3;

/** Earlier baselines that are kept, to show what only rotates. */
export const MAX_EARLIER = 3;

const HEADLINES: Record<Trouble['status'], string> = {
  failing: 'Checks are failing',
  'signed-out': 'Needs sign-in',
  'needs-permission': 'Needs permission',
  broken: 'The watch no longer fits the page',
};

const PART_GONE: Trouble = { status: 'broken', reason: 'The watched part is not on the page.' };
const NO_DIFFERENCES: Differences = { changes: [], records: undefined };

/** `baselines` are the good pages so far, oldest first. */
export function check(
  terms: Terms,
  state: State,
  baselines: readonly Page[],
  outcome: Outcome,
  now: number,
): Step {
  if ('trouble' in outcome) return troubled(state, outcome.trouble, now);
  if ('isUnchanged' in outcome) return succeeded(state, now);
  const { page } = outcome;
  const readable = readableAmong(terms.subject, baselines);
  const baseline = readable.at(-1);
  const impostor = impostorAmong(page, terms.url, baseline);
  const upkeep = impostor ? { trouble: impostor } : upkeepOf(terms.subject, page);
  if ('trouble' in upkeep) return troubled(state, upkeep.trouble, now);
  const { subject, repaired } = upkeep;
  const [before, after] = [baseline && read(terms.subject, baseline), read(subject, page)];
  if (!after) return troubled(state, PART_GONE, now);
  const trouble = misfit(terms.conditions, before, after);
  if (trouble) return troubled(state, trouble, now);

  const history = readable.slice(0, -1).flatMap((earlier) => read(terms.subject, earlier) ?? []);
  const all = before ? differences(before, after, history, terms.overrulings ?? {}) : NO_DIFFERENCES;
  const found = withDetails(before && repaired ? withoutRedesign(all, before, after) : all, terms.details);
  const conditions = terms.conditions.length > 0 ? terms.conditions : [{ type: 'change' } as const];
  const alert = before && evaluate(conditions, before, after, found, state.references);
  const isNews =
    found.changes.length > 0 ||
    Object.values<unknown[]>({ ...found.records }).some(({ length }) => length > 0);
  const references = referencesOf(conditions, after, state.references, alert?.keys ?? new Set());
  const next = {
    ...state,
    references,
    validators: outcome.validators,
    changedAt: isNews ? now : state.changedAt,
  };
  // The notice of a repair also says that the watch works again.
  const step = repaired
    ? withEvent(succeeded({ ...next, told: undefined }, now), 'notice', repairNotice(subject, repaired))
    : succeeded(next, now);
  return {
    ...(alert ? withEvent(step, 'alert', alert) : step),
    ...found,
    baseline: { page, isNews: isNews || repaired !== undefined },
    subject: !repaired && (isNews || !baseline) ? havingSeen(subject, page) : subject,
  };
}

/** A listing's later pages may shrink to almost nothing, so only a notice counts against them. */
function impostorAmong(page: Page, url: string, baseline: Page | undefined): Trouble | undefined {
  const [first, ...others] = spanIn(page).pages;
  const usual = noticeOn(first, undefined)?.reason;
  return (
    impostorIn(first, url, baseline && spanIn(baseline).pages[0]) ??
    others.map((other) => noticeOn(other, undefined)).find((notice) => notice && notice.reason !== usual)
  );
}

function withDetails({ changes, records }: Differences, details: NewDetails | undefined): Differences {
  const added =
    details && records?.added.map((record) => ({ ...record, details: details.get(record.link ?? '') }));
  return { changes, records: records && added ? { ...records, added } : records };
}

function repairNotice({ kind }: Subject, fields: readonly string[]): Summary {
  const what = kind === 'part' ? 'the watched part' : fields.join(', ');
  return {
    headline: 'Repaired after a redesign',
    details: [`The site has changed, and Gleaner found ${what} again.`],
  };
}

/** What verification cannot know: that this page had a list a moment ago, and what the conditions need. */
function misfit(
  conditions: readonly Condition[],
  before: Reading | undefined,
  after: Reading,
): Trouble | undefined {
  const hasLostList =
    after.kind === 'records' && after.table()?.rowCount === 0 && (before?.table()?.rowCount ?? 0) > 0;
  if (hasLostList && !saysEmpty(after.outline.page))
    return { status: 'failing', reason: 'The page came without its list.' };
  try {
    // Once a watch has worked, a missing price is an item that is not for sale just now.
    if (!before) checkConditions(conditions, after);
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return { status: 'broken', reason: error.message };
    throw error;
  }
}

function troubled(state: State, { status, reason }: Trouble, now: number): Step {
  const next = { ...state, status, reason, failures: state.failures + 1, checkedAt: now };
  const isLasting = status !== 'failing' || (next.failures >= FAILURES_TO_TELL && state.told === undefined);
  const step = { state: next, events: [], changes: [] };
  return isLasting && state.told !== status
    ? withEvent({ ...step, state: { ...next, told: status } }, 'notice', {
        headline: HEADLINES[status],
        details: [reason],
      })
    : step;
}

function succeeded(state: State, now: number): Step {
  const step: Step = {
    state: {
      ...state,
      status: 'ok',
      reason: '',
      failures: 0,
      told: undefined,
      checkedAt: now,
      succeededAt: now,
    },
    events: [],
    changes: [],
  };
  return state.told
    ? withEvent(step, 'notice', { headline: 'Working again', details: ['The page can be checked again.'] })
    : step;
}

export function withEvent(step: Step, kind: WatchEvent['kind'], { headline, details }: Summary): Step {
  const number = step.state.events + 1;
  return {
    ...step,
    state: { ...step.state, events: number },
    events: [...step.events, { number, kind, headline, details }],
  };
}

/** The baselines to keep after a step. A page with only noise replaces the last one. */
export function nextBaselines<Stored>(old: readonly Stored[], fresh: Stored, isNews: boolean): Stored[] {
  return [...(isNews ? old : old.slice(0, -1)), fresh].slice(-1 - MAX_EARLIER);
}
