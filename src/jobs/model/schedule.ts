import * as v from 'valibot';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

const hour = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(24));

export const ScheduleSchema = v.object({
  /** The interval runs from one minute to a month. */
  minutes: v.pipe(v.number(), v.minValue(1), v.maxValue(31 * 24 * 60)),
  /** Sunday is 0. */
  days: v.pipe(v.array(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(6))), v.nonEmpty()),
  /** In local time, from the first up to the second. They may run past midnight. */
  from: hour,
  to: hour,
});

export type Schedule = v.InferOutput<typeof ScheduleSchema>;

export const HOURLY: Schedule = { minutes: 60, days: [0, 1, 2, 3, 4, 5, 6], from: 0, to: 24 };

/** A failing site is asked ever less often, but at least this often, so that its recovery is noticed. */
const MAX_BACK_OFF_MS = 6 * HOUR;

/** A blip is looked into soon, however seldom the page is checked. */
const FIRST_RETRY_MS = 15 * MINUTE;

/** A server may ask for any wait; a watch that obeyed a year's would be dead. */
export const MAX_RETRY_AFTER_MS = 24 * HOUR;

export function nextRunTime(
  { minutes, days, from, to }: Schedule,
  now: number,
  failures = 0,
  retryAfterMs = 0,
): number {
  const interval = minutes * MINUTE;
  const backOff = Math.min(
    Math.min(interval, FIRST_RETRY_MS) * 2 ** (failures - 1),
    Math.max(interval, MAX_BACK_OFF_MS),
  );
  const next = new Date(
    now + Math.max(failures > 0 ? backOff : interval, Math.min(retryAfterMs, MAX_RETRY_AFTER_MS)),
  );
  const isAllowed = (at: number): boolean =>
    days.includes(next.getDay()) && (from < to ? from <= at && at < to : at >= from || at < to);
  for (let step = 0; step < 8 * 24 && !isAllowed(next.getHours()); step++)
    next.setHours(next.getHours() + 1, 0, 0, 0);
  return next.getTime();
}

/** Longer than a busy host or a browser that has just woken needs to catch up with a few checks. */
const OVERDUE_MS = 10 * MINUTE;

export function isOverdue(due: number | undefined, now: number): boolean {
  return due !== undefined && now - due > OVERDUE_MS;
}

/**
 * Whether a pause that a server asked for still lasts. One that seems not to have begun shows that the clock was put
 * back. Nobody knows then how much of it is left, so it is dropped: a server that still wants it will say so again.
 */
export function isWaiting({ since, until }: { since: number; until: number }, now: number): boolean {
  return since <= now && now < until;
}
