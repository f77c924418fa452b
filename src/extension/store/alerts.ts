// The inbox, and the webhooks that it is sent on to.
import * as v from 'valibot';
import { parseWithSchema } from '../../core/json.ts';
import { WEBHOOK_KINDS } from '../../jobs/watching/webhooks.ts';
import { MarkSchema } from '../../core/changes/mark-schema.ts';
import type { Transaction } from './database.ts';
import { RecordStore } from './records.ts';
import { AddressSchema } from './watches.ts';

const DeliverySchema = v.object({
  webhook: v.string(),
  attempts: v.number(),
  error: v.string(),
  /** When it is next tried. It is unset once Gleaner has given up. */
  due: v.optional(v.number()),
});

const AlertSchema = v.object({
  id: v.string(),
  /** The watch's id, or empty for a notice about several watches. */
  watch: v.string(),
  kind: v.picklist(['alert', 'notice']),
  title: v.string(),
  url: AddressSchema,
  at: v.number(),
  headline: v.string(),
  details: v.array(v.string()),
  marks: v.array(v.array(MarkSchema)),
  /** 1 or 0, since an index cannot hold a boolean. */
  unread: v.picklist([0, 1]),
  isNotified: v.boolean(),
  /** The webhooks that it has yet to reach. */
  deliveries: v.array(DeliverySchema),
});

const WebhookSchema = v.object({ id: v.string(), url: AddressSchema, kind: v.picklist(WEBHOOK_KINDS) });

export type Alert = v.InferOutput<typeof AlertSchema>;
export type Delivery = v.InferOutput<typeof DeliverySchema>;
export type Webhook = v.InferOutput<typeof WebhookSchema>;

/** When there is next something to send for an alert, if ever. It is stored for the index of that name. */
function dueOf({ isNotified, deliveries }: Alert): number | undefined {
  const times = deliveries.flatMap(({ due }) => due ?? []);
  return !isNotified ? 0 : times.length > 0 ? Math.min(...times) : undefined;
}

export const alerts = new RecordStore<Alert>('alerts', {
  parse: (record) => parseWithSchema(AlertSchema, record),
  serialise: (alert) => ({ ...alert, due: dueOf(alert) }),
  keyOf: ({ id }) => id,
});

export const webhooks = new RecordStore<Webhook>('webhooks', {
  parse: (record) => parseWithSchema(WebhookSchema, record),
  keyOf: ({ id }) => id,
});

export type NewAlert = Omit<Alert, 'at' | 'unread' | 'isNotified' | 'deliveries'>;

/**
 * The id gets a random ending, because a restored backup winds counters back, and a receiver drops an id that it has had.
 * An alert is sent only once its transaction has committed, so a check that is done again still tells nothing twice.
 */
export async function addAlert(transaction: Transaction, alert: NewAlert): Promise<void> {
  const id = `${alert.id}-${crypto.randomUUID().slice(0, 8)}`;
  const deliveries = (await webhooks.list(transaction)).map((each) => ({
    webhook: each.id,
    attempts: 0,
    error: '',
    due: 0,
  }));
  await alerts.put(transaction, id, {
    ...alert,
    id,
    at: Date.now(),
    unread: 1,
    isNotified: false,
    deliveries,
  });
}

/** Notices this close together have one cause, such as a lost connection, since most watches are checked hourly. */
const NOTICE_BURST_MS = 90 * 60_000;

/** Newest first. Notices that say the same at about the same time are one entry, so that they cannot bury the alerts. */
export function groupNotices(all: readonly Alert[]): Alert[][] {
  const groups: Alert[][] = [];
  const latest = new Map<string, Alert[]>();
  for (const alert of all.toSorted((a, b) => b.at - a.at)) {
    const isNotice = alert.kind === 'notice' && alert.watch !== '';
    const group = isNotice ? latest.get(alert.headline) : undefined;
    if (group && group[0].at - alert.at <= NOTICE_BURST_MS) group.push(alert);
    else if (groups.push([alert]) && isNotice) latest.set(alert.headline, groups[groups.length - 1]);
  }
  return groups;
}
