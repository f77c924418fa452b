// Sends stored alerts on, as notifications and to webhooks. Each is marked only after it is sent, so none is lost.
import browser from 'webextension-polyfill';
import { groupBy } from '../../../core/iterables.ts';
import { MAX_RETRY_AFTER_MS } from '../../../jobs/model/schedule.ts';
import { fitted, requestFor } from '../../../jobs/delivery/webhooks.ts';
import { post, type PostFailure } from '../../../network/post.ts';
import { forWebhooks } from '../../permissions.ts';
import { type Alert, alerts, type Delivery, type Webhook, webhooks } from '../../store/alerts.ts';
import { database, write } from '../../store/database.ts';
import { counted, t } from '../../text.ts';
import { showUnreadCount } from '../badge.ts';
import { reportFault } from '../fault.ts';
import { notify } from '../notify.ts';

/** More notifications than this at once become one. */
const MAX_SEPARATE = 3;

/** About what a desktop notification shows. */
const NOTIFICATION_LENGTH = 260;

/** Doubling from a minute, so many attempts span about a day. */
const MAX_ATTEMPTS = 11;
const FIRST_RETRY_MS = 60_000;

/** Of read alerts, the inbox keeps this many. */
const MAX_KEPT = 2000;

/** The ids of the webhooks that are being posted to. Each has its own turn, so that a slow one delays nothing else. */
const delivering = new Set<string>();

export async function changeAlerts(
  ids: readonly string[],
  change: (alert: Alert) => Alert | undefined,
): Promise<void> {
  if (ids.length > 0)
    await write(['alerts'], (transaction) =>
      Promise.all(ids.map((id) => alerts.update(id, change, transaction))),
    );
}

/** Shows the notifications, and starts the deliveries without waiting for them. Says whether any are still to be made. */
export async function sendAlerts(): Promise<boolean> {
  const [open, now, busy] = [await database(), Date.now(), new Set(delivering)];
  const due = await alerts.getMany(
    await open.getAllKeysFromIndex('alerts', 'due', IDBKeyRange.upperBound(now)),
  );
  await showUnreadCount();
  if (due.length === 0) return busy.size > 0;
  due.sort((a, b) => a.at - b.at);
  await announce(due.filter(({ isNotified }) => !isNotified));
  const waiting = due.flatMap((alert) =>
    alert.deliveries
      .filter((each) => (each.due ?? Infinity) <= now)
      .map(({ webhook }) => ({ alert, webhook })),
  );
  for (const [id, entries] of groupBy(waiting, ({ webhook }) => webhook)) {
    // What was read while a webhook was busy may have been delivered since.
    if (busy.has(id)) continue;
    delivering.add(id);
    deliver(
      id,
      entries.map(({ alert }) => alert),
    )
      .catch(pauseAfterFault)
      .finally(() => delivering.delete(id));
  }
  const excess = (await open.count('alerts')) - MAX_KEPT;
  if (excess > 0)
    await changeAlerts(await open.getAllKeysFromIndex('alerts', 'at', undefined, excess), (alert) =>
      alert.unread || alert.deliveries.some((each) => each.due !== undefined) ? alert : undefined,
    );
  return busy.size + waiting.length > 0;
}

/** A delivery that could not be noted would otherwise be posted again at once, and without end. */
async function pauseAfterFault(error: unknown): Promise<void> {
  await reportFault(error).catch(console.error);
  await new Promise((resolve) => setTimeout(resolve, FIRST_RETRY_MS));
}

/** Notices are announced apart from alerts, so that a spell of trouble never hides a change. */
async function announce(fresh: readonly Alert[]): Promise<void> {
  const withoutLinks = (details: readonly string[]): string[] =>
    details.map((detail) => detail.replace(/ (?:· )?https?:\S+$/, ''));
  const showOne = ({ id, title, headline, details }: Alert): Promise<void> =>
    notify(id, title, fitted([headline], withoutLinks(details), NOTIFICATION_LENGTH));
  const showBurst = (burst: readonly Alert[]): Promise<void> =>
    notify(
      `burst-${burst[0].kind}`,
      burst[0].kind === 'alert'
        ? counted(burst.length, '1 alert', '{count} alerts')
        : counted(burst.length, '1 notice', '{count} notices'),
      fitted(
        [],
        burst.map(({ title, headline }) => `${title}: ${headline}`),
        NOTIFICATION_LENGTH,
      ),
    );
  const shown = [...groupBy(fresh, ({ kind }) => kind).values()].flatMap((some) =>
    some.length > MAX_SEPARATE ? showBurst(some) : some.map(showOne),
  );
  // Where the system shows no notifications, the badge and the inbox still do.
  await Promise.allSettled(shown);
  await changeAlerts(
    fresh.map(({ id }) => id),
    (alert) => ({ ...alert, isNotified: true }),
  );
}

/** Posts alerts in order. After a failure, those behind it wait for the next try too. */
async function deliver(webhookId: string, waiting: readonly Alert[]): Promise<void> {
  for (const [index, alert] of waiting.entries()) {
    // The user may remove the webhook, or the alert, while a long line is being sent.
    const [webhook, current] = [await webhooks.get(webhookId), await alerts.get(alert.id)];
    const failure = webhook && current && (await send(webhook, current));
    const settle = (delivery: Delivery): Delivery[] =>
      delivery.webhook !== webhookId ? [delivery] : failure ? [afterFailure(delivery, failure)] : [];
    await changeAlerts(
      (failure ? waiting.slice(index) : [alert]).map(({ id }) => id),
      (old) => ({ ...old, deliveries: old.deliveries.flatMap(settle) }),
    );
    if (failure) return;
  }
}

function afterFailure({ webhook, attempts }: Delivery, { error, retryAfterMs = 0 }: PostFailure): Delivery {
  const pause = Math.max(Math.min(retryAfterMs, MAX_RETRY_AFTER_MS), FIRST_RETRY_MS * 2 ** attempts);
  return {
    webhook,
    error,
    attempts: attempts + 1,
    due: attempts + 1 < MAX_ATTEMPTS ? Date.now() + pause : undefined,
  };
}

async function send({ kind, url }: Webhook, alert: Alert): Promise<PostFailure | undefined> {
  return (await browser.permissions.contains(forWebhooks([url])))
    ? post(requestFor(kind, url, alert))
    : { error: t('Gleaner has no permission for {site}.', { site: new URL(url).hostname }) };
}
