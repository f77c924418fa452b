// Alerts as the command line sends them: to the webhooks among its flags, and to whatever prints them.
import { randomBytes } from 'node:crypto';
import type { Webhook, WebhookKind } from '../../jobs/model/alert.ts';
import type { DeliveryPort } from '../../jobs/model/ports.ts';
import { post } from '../../network/post.ts';
import { fetchThroughProxy } from '../http/proxy.ts';
import { shortHash } from './state-file.ts';

/** The id leaves the password out, so that it cannot be guessed from the file, and messages outlive its correction. */
export function createWebhook(url: string, kind: WebhookKind): Webhook {
  const address = new URL(url);
  const hasPassword = address.password !== '';
  address.password = '';
  return { id: shortHash(hasPassword ? address.href : url), url, kind };
}

export function createDelivery(
  webhooks: readonly Webhook[] = [],
  announce: DeliveryPort['announce'] = async () => true,
): DeliveryPort {
  return {
    announce,
    listWebhooks: async () => [...webhooks],
    post: (request) => post(request, fetchThroughProxy),
    createId: () => randomBytes(4).toString('hex'),
  };
}
