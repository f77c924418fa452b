// What the user is told, as it waits in the outbox.
import * as v from 'valibot';
import { AddressSchema } from './job.ts';

export const WEBHOOK_KINDS = ['json', 'slack', 'discord', 'ntfy'] as const;
export type WebhookKind = (typeof WEBHOOK_KINDS)[number];

export const WebhookSchema = v.object({
  id: v.string(),
  url: AddressSchema,
  kind: v.picklist(WEBHOOK_KINDS),
});

const DeliverySchema = v.object({
  webhook: v.string(),
  attempts: v.number(),
  error: v.string(),
  /** When it is next tried. It is unset once Gleaner has given up. */
  due: v.optional(v.number()),
  /** When the webhook asked to be sent nothing until `due`, which holds back later messages too. */
  heldAt: v.optional(v.number()),
});

export const AlertSchema = v.object({
  id: v.string(),
  /** The job's id, or empty for a notice about several jobs. */
  job: v.string(),
  /** An alert is about a page's data, a notice about the job itself, and a result ends a run that the user asked for. */
  kind: v.picklist(['alert', 'notice', 'result']),
  title: v.string(),
  url: v.string(),
  at: v.number(),
  headline: v.string(),
  details: v.array(v.string()),
  /** Whether it has been shown on this computer. */
  isNotified: v.boolean(),
  /** The webhooks that it has yet to reach. */
  deliveries: v.array(DeliverySchema),
});

export type Alert = v.InferOutput<typeof AlertSchema>;
export type Delivery = v.InferOutput<typeof DeliverySchema>;
export type Webhook = v.InferOutput<typeof WebhookSchema>;
export type JobEvent = Pick<Alert, 'kind' | 'headline' | 'details'>;

/** Returns when there is next something to send for an alert, if ever. */
export function findDueTime({ isNotified, deliveries }: Alert): number | undefined {
  const times = deliveries.flatMap(({ due }) => due ?? []);
  return !isNotified ? 0 : times.length > 0 ? Math.min(...times) : undefined;
}
