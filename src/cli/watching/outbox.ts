// Sends a watch's messages to its webhooks. What does not arrive stays in the state file for the next run.
import { MAX_RETRY_AFTER_MS } from '../../jobs/model/schedule.ts';
import { requestFor, type WebhookKind } from '../../jobs/delivery/webhooks.ts';
import { post } from '../../network/post.ts';
import { isWaiting } from '../clock.ts';
import { fetchThroughProxy } from '../http/proxy.ts';
import { report } from '../output/terminal.ts';
import { shortHash, type WatchFile } from './state-file.ts';

export interface Webhook {
  url: string;
  kind: WebhookKind;
}

/** The password is left out, so that it cannot be guessed from the file, and messages outlive its correction. */
export function hashWebhook({ url }: Webhook): string {
  const address = new URL(url);
  if (!address.password) return shortHash(url);
  address.password = '';
  return shortHash(address.href);
}

/** Sends each webhook's messages in order, and saves after each. Returns whether all arrived. */
export async function deliver(
  file: WatchFile,
  webhooks: readonly Webhook[],
  save: (change: Partial<WatchFile>) => Promise<void>,
): Promise<boolean> {
  let { outbox } = file;
  let webhookWaits = file.webhookWaits?.filter((wait) => isWaiting(wait, Date.now())) ?? [];
  let isAllSent = true;
  for (const webhook of webhooks) {
    const hash = hashWebhook(webhook);
    // The first release hashed the whole address, with its password.
    const pending = outbox.filter((entry) => [hash, shortHash(webhook.url)].includes(entry.webhook));
    const wait = webhookWaits.find((each) => each.webhook === hash);
    if (wait && pending.length > 0) {
      report(
        `A webhook has asked for no messages until ${new Date(wait.until).toISOString()}. They are kept.`,
      );
      isAllSent = false;
      continue;
    }
    for (const entry of pending) {
      const failure = await post(requestFor(webhook.kind, webhook.url, entry.message), fetchThroughProxy);
      if (failure?.retryAfterMs) {
        const since = Date.now();
        const until = since + Math.min(failure.retryAfterMs, MAX_RETRY_AFTER_MS);
        webhookWaits = [...webhookWaits, { webhook: hash, since, until }];
        await save({ webhookWaits });
      }
      if (failure) {
        report(`${failure.error} ${failure.retryAfterMs ? 'A later' : 'The next'} run will try again.`);
        isAllSent = false;
        break;
      }
      outbox = outbox.filter((each) => each !== entry);
      await save({ outbox, webhookWaits });
    }
  }
  return isAllSent;
}
