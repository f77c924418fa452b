// Sends stored alerts on, to this computer and to webhooks. Each is marked only after it is sent, so none is lost.

import { groupBy } from '../../core/iterables.ts';
import type { Alert, Delivery, JobEvent } from '../model/alert.ts';
import type { Ports, PostFailure } from '../model/ports.ts';
import { isWaiting, MAX_RETRY_AFTER_MS } from '../model/schedule.ts';
import { buildRequest } from './webhooks.ts';

export interface RetryPolicy {
  /** The pause after a first failure, which then doubles. */
  firstRetryMs: number;
  maxAttempts: number;
  /** Whether messages wait for a webhook that is no longer listed, in case it comes back. */
  waitsForUnlisted: boolean;
}

/** A host that keeps running doubles the pause from a minute, so that its attempts span about a day. */
export const RETRY_FOR_A_DAY: RetryPolicy = {
  firstRetryMs: 60_000,
  maxAttempts: 11,
  waitsForUnlisted: false,
};

/** A host that someone else's schedule starts lets that schedule set the pace. */
export const RETRY_ON_EACH_RUN: RetryPolicy = {
  firstRetryMs: 0,
  maxAttempts: Infinity,
  waitsForUnlisted: true,
};

/**
 * The id has a random ending, because a restored backup winds counters back, and a receiver drops an id that it has had.
 * An alert is sent only once it is stored, so a run that is done again still tells nothing twice.
 */
export async function createAlerts(
  events: readonly JobEvent[],
  about: Pick<Alert, 'job' | 'title' | 'url'> & { count: number },
  { delivery, clock }: Ports,
): Promise<Alert[]> {
  const webhooks = events.length > 0 ? await delivery.listWebhooks() : [];
  const { count, ...subject } = about;
  return events.map((event, index) => ({
    ...event,
    ...subject,
    id: `${subject.job || 'jobs'}-${count + index + 1}-${delivery.createId()}`,
    at: clock.now(),
    isNotified: false,
    deliveries:
      event.kind === 'result'
        ? []
        : webhooks.map(({ id }) => ({ webhook: id, attempts: 0, error: '', due: 0 })),
  }));
}

export class Outbox {
  /** By webhook. Each has its own turn, so that a slow one delays nothing else. */
  private readonly sending = new Map<string, Promise<void>>();

  /** `onFault` hears of a delivery that could not be noted. That webhook waits until it has returned. */
  constructor(
    private readonly ports: Ports,
    private readonly policy: RetryPolicy,
    private readonly onFault: (error: unknown) => Promise<void>,
  ) {}

  /** Announces what is new, and starts the deliveries without waiting for them. Says whether any are under way. */
  async send(): Promise<boolean> {
    const { storage, delivery, clock } = this.ports;
    // What is read while a webhook is busy may have been delivered by the time that it is looked at.
    const busy = new Set(this.sending.keys());
    const alerts = (await storage.listUnsentAlerts()).toSorted((a, b) => a.at - b.at);
    const fresh = alerts.filter(({ isNotified }) => !isNotified);
    if (fresh.length > 0 && (await delivery.announce(fresh)))
      await storage.updateAlerts(
        fresh.map(({ id }) => id),
        () => ({ isNotified: true }),
      );
    const now = clock.now();
    const entries = alerts.flatMap((alert) => alert.deliveries.map((each) => ({ ...each, alert })));
    for (const [webhook, line] of groupBy(entries, (entry) => entry.webhook)) {
      const isHeld = line.some(
        ({ heldAt, due = 0 }) => heldAt !== undefined && isWaiting({ since: heldAt, until: due }, now),
      );
      const ready = line.filter(
        ({ heldAt, due }) => due !== undefined && (due <= now || heldAt !== undefined),
      );
      if (isHeld || ready.length === 0 || busy.has(webhook)) continue;
      busy.add(webhook);
      const sent = this.deliver(
        webhook,
        ready.map(({ alert }) => alert),
      ).catch(this.onFault);
      this.sending.set(
        webhook,
        sent.finally(() => this.sending.delete(webhook)),
      );
    }
    return busy.size > 0;
  }

  /** Sends, and waits until every webhook has answered. */
  async flush(): Promise<void> {
    await this.send();
    await Promise.all(this.sending.values());
  }

  /** Posts alerts in order. After a failure, those behind it wait for the next try too. */
  private async deliver(id: string, waiting: readonly Alert[]): Promise<void> {
    const { storage, delivery } = this.ports;
    for (const [index, alert] of waiting.entries()) {
      // The user may remove the webhook while a long line is being sent.
      const webhook = (await delivery.listWebhooks()).find((each) => each.id === id);
      if (!webhook && this.policy.waitsForUnlisted) return;
      const failure = webhook && (await delivery.post(buildRequest(webhook.kind, webhook.url, alert)));
      const settle = (each: Delivery): Delivery[] =>
        each.webhook !== id ? [each] : failure ? [this.postpone(each, failure)] : [];
      const ids = (failure ? waiting.slice(index) : [alert]).map((each) => each.id);
      await storage.updateAlerts(ids, ({ deliveries }) => ({ deliveries: deliveries.flatMap(settle) }));
      if (failure) return;
    }
  }

  private postpone({ webhook, attempts }: Delivery, { error, retryAfterMs }: PostFailure): Delivery {
    const { firstRetryMs, maxAttempts } = this.policy;
    const now = this.ports.clock.now();
    const pause = Math.min(
      MAX_RETRY_AFTER_MS,
      Math.max(retryAfterMs ?? 0, firstRetryMs && firstRetryMs * 2 ** attempts),
    );
    // With no pause it is due at once, whatever becomes of the clock.
    const due = attempts + 1 < maxAttempts ? pause && now + pause : undefined;
    return { webhook, error, attempts: attempts + 1, due, heldAt: retryAfterMs && due ? now : undefined };
  }
}
