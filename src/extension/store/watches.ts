// Watches, their alerts and the user's webhooks. Only the background worker writes watches and alerts.
import * as v from 'valibot';
import { checked } from '../../core/json.ts';
import { isWebAddress } from '../../core/page/addresses.ts';
import { StateSchema } from '../../core/watching/check.ts';
import { ConditionSchema } from '../../core/watching/conditions.ts';
import { MAX_WATCHED_PAGES, ScheduleSchema } from '../../core/watching/schedule.ts';
import { StoredSubjectSchema } from '../../core/watching/stored-subject.ts';
import { WEBHOOK_KINDS } from '../../core/watching/webhooks.ts';
import { MarkSchema } from '../mark-schema.ts';
import { database } from './database.ts';

const address = v.pipe(v.string(), v.check(isWebAddress, 'It is not an http(s) address.'));

/** What the user decides about a watch. */
export const TermsSchema = v.object({
  title: v.string(),
  conditions: v.array(ConditionSchema),
  schedule: ScheduleSchema,
  /** Whether a page that loads only while it is in view may be opened in a window of its own. */
  allowsWindow: v.boolean(),
});

export const NewWatchSchema = v.object({
  ...TermsSchema.entries,
  id: v.string(),
  url: address,
  subject: StoredSubjectSchema,
  /** How many of a listing's pages it covers, if more than one. */
  pages: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MAX_WATCHED_PAGES))),
  /** Whether it reads the own page of each new record. */
  wantsDetails: v.optional(v.boolean()),
  /** Some of what the user saw, by which the first check finds a way of loading the page that shows the same. */
  expected: v.array(v.string()),
});

export const WatchSchema = v.object({
  ...NewWatchSchema.entries,
  /** Unset until the first check has chosen. */
  method: v.optional(v.picklist(['fetch', 'tab', 'window'])),
  /** No fresh load shows what the user saw. */
  differs: v.boolean(),
  isPaused: v.boolean(),
  /** When it is next checked. A paused watch has none, and so is not in that index. */
  due: v.optional(v.number()),
  state: StateSchema,
  /** Of its baseline, as a snapshot's. */
  baselineKey: v.optional(v.string()),
});

export const AlertSchema = v.object({
  /** The same however often a check is repeated, so it is stored and shown once. */
  id: v.string(),
  watch: v.string(),
  kind: v.picklist(['alert', 'notice']),
  title: v.string(),
  url: address,
  at: v.number(),
  headline: v.string(),
  details: v.array(v.string()),
  marks: v.array(v.array(MarkSchema)),
  /** 1 or 0, since an index cannot hold a boolean. */
  unread: v.picklist([0, 1]),
  isNotified: v.boolean(),
  /** The webhooks that it has yet to reach. */
  deliveries: v.array(v.object({ webhook: v.string(), attempts: v.number(), error: v.string() })),
  /** When there is next something to send for it, if ever. */
  due: v.optional(v.number()),
});

export const WebhookSchema = v.object({ id: v.string(), url: address, kind: v.picklist(WEBHOOK_KINDS) });

/** Gzipped Pages, oldest first. */
export const BaselinesSchema = v.array(v.instance(ArrayBuffer));

export type Terms = v.InferOutput<typeof TermsSchema>;
export type NewWatch = v.InferOutput<typeof NewWatchSchema>;
export type Watch = v.InferOutput<typeof WatchSchema>;
export type Alert = v.InferOutput<typeof AlertSchema>;
export type Webhook = v.InferOutput<typeof WebhookSchema>;

export async function listWatches(): Promise<Watch[]> {
  return checked(v.array(WatchSchema), await (await database()).getAll('watches'));
}

/** Newest first. */
export async function listAlerts(): Promise<Alert[]> {
  return checked(v.array(AlertSchema), await (await database()).getAllFromIndex('alerts', 'at')).toReversed();
}

export async function listWebhooks(): Promise<Webhook[]> {
  return checked(v.array(WebhookSchema), await (await database()).getAll('webhooks'));
}

/** With no webhook, that id is removed. */
export async function writeWebhook(id: string, webhook: Webhook | undefined): Promise<void> {
  const open = await database();
  await (webhook ? open.put('webhooks', checked(WebhookSchema, webhook), id) : open.delete('webhooks', id));
}

/** Tells the open views that watches or alerts have changed. */
export const watchNews = new BroadcastChannel('watches');
