// Sends stored alerts on, as notifications and to webhooks. Each is marked only after it is sent, so none is lost.
import browser from 'webextension-polyfill';
import { checked } from '../../../core/json.ts';
import { fitted, requestFor } from '../../../core/watching/webhooks.ts';
import { post } from '../../../network/post.ts';
import { database } from '../../store/database.ts';
import { patternOf } from '../../store/sites.ts';
import { type Alert, AlertSchema, listWebhooks, type Webhook } from '../../store/watches.ts';
import { counted, t } from '../../text.ts';
import { showUnreadCount } from '../badge.ts';
import { notify } from '../notify.ts';

const BURST_ID = 'burst';

/** More notifications than this at once become one. */
const MAX_SEPARATE = 3;

/** About what a desktop notification shows. */
const NOTIFICATION_LENGTH = 260;

/** Doubling from a minute, so many attempts span about a day. */
const MAX_ATTEMPTS = 11;
const FIRST_RETRY_MS = 60_000;

/** Of read alerts, the inbox keeps this many. */
const MAX_KEPT = 2000;

export async function changeAlerts(
  ids: readonly string[],
  change: (alert: Alert) => Alert | undefined,
): Promise<void> {
  const { store, done } = (await database()).transaction('alerts', 'readwrite');
  const changeOne = async (id: string): Promise<unknown> => {
    const record = await store.get(id);
    const changed = record === undefined ? undefined : change(checked(AlertSchema, record));
    return changed ? store.put(changed, id) : store.delete(id);
  };
  await Promise.all([...ids.map(changeOne), done]);
}

export async function sendAlerts(): Promise<void> {
  const open = await database();
  const due = (await open.getAllFromIndex('alerts', 'due', IDBKeyRange.upperBound(Date.now())))
    .map((record) => checked(AlertSchema, record))
    .toSorted((a, b) => a.at - b.at);
  await showUnreadCount();
  if (due.length === 0) return;
  await announce(due.filter(({ isNotified }) => !isNotified));
  const webhooks = await listWebhooks();
  const failures = new Map<string, Awaited<ReturnType<typeof post>>>();
  for (const alert of due.filter(({ deliveries }) => deliveries.length > 0))
    await deliver(alert, webhooks, failures);
  const excess = (await open.count('alerts')) - MAX_KEPT;
  if (excess > 0)
    await changeAlerts(await open.getAllKeysFromIndex('alerts', 'at', undefined, excess), (alert) =>
      alert.unread || alert.due !== undefined ? alert : undefined,
    );
}

async function announce(alerts: readonly Alert[]): Promise<void> {
  const withoutLinks = (details: readonly string[]): string[] =>
    details.map((detail) => detail.replace(/ (?:· )?https?:\S+$/, ''));
  const shown =
    alerts.length > MAX_SEPARATE
      ? [
          notify(
            BURST_ID,
            counted(alerts.length, '1 alert', '{count} alerts'),
            fitted(
              [],
              alerts.map(({ title, headline }) => `${title}: ${headline}`),
              NOTIFICATION_LENGTH,
            ),
          ),
        ]
      : alerts.map(({ id, title, headline, details }) =>
          notify(id, title, fitted([headline], withoutLinks(details), NOTIFICATION_LENGTH)),
        );
  // Where the system shows no notifications, the badge and the inbox still do.
  await Promise.allSettled(shown);
  await changeAlerts(
    alerts.map(({ id }) => id),
    (alert) => ({ ...alert, isNotified: true, due: alert.deliveries.length > 0 ? alert.due : undefined }),
  );
}

/** A webhook that has just failed is not tried again for the alerts behind. */
async function deliver(
  alert: Alert,
  webhooks: readonly Webhook[],
  failures: Map<string, Awaited<ReturnType<typeof post>>>,
): Promise<void> {
  const left: Alert['deliveries'] = [];
  let due: number | undefined;
  for (const delivery of alert.deliveries) {
    const webhook = webhooks.find(({ id }) => id === delivery.webhook);
    if (!webhook) continue;
    const failure =
      delivery.attempts >= MAX_ATTEMPTS
        ? delivery
        : (failures.get(webhook.id) ?? (await send(webhook, alert)));
    if (!failure) continue;
    const attempts = Math.min(MAX_ATTEMPTS, delivery.attempts + 1);
    left.push({ ...delivery, attempts, error: failure.error });
    if ('attempts' in failure) continue;
    failures.set(webhook.id, failure);
    if (attempts < MAX_ATTEMPTS)
      due = Math.min(
        due ?? Infinity,
        Date.now() + Math.max(failure.retryAfterMs ?? 0, FIRST_RETRY_MS * 2 ** (attempts - 1)),
      );
  }
  await changeAlerts([alert.id], (current) => ({ ...current, deliveries: left, due }));
}

async function send({ kind, url }: Webhook, alert: Alert): ReturnType<typeof post> {
  const isAllowed = await browser.permissions.contains({ origins: [patternOf(url)] });
  return isAllowed
    ? post(requestFor(kind, url, alert))
    : { error: t('Gleaner has no permission for {site}.', { site: new URL(url).hostname }) };
}
