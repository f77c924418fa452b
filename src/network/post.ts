// Sends a message to a webhook. Its address is a secret, so a failure never names it.

import { messageOf } from '../core/errors.ts';
import type { PostFailure, WebhookRequest } from '../jobs/model/ports.ts';
import type { HttpClient } from './download.ts';
import { parseRetryAfter } from './headers.ts';

/** A chat service answers within seconds, and other deliveries are waiting. */
const TIMEOUT_MS = 10_000;

/** For each webhook that limits its rate, when it is ready for another message. */
const turns = new Map<string, Promise<unknown>>();

/** Returns the failure, or undefined once the webhook has accepted the message. */
export function post(
  request: WebhookRequest,
  send: HttpClient['fetch'] = fetch,
): Promise<PostFailure | undefined> {
  const { url, pauseMs } = request;
  if (!pauseMs) return postNow(request, send);
  const result = (turns.get(url) ?? Promise.resolve()).then(() => postNow(request, send));
  // The pause follows the message, so that it also keeps the next run of the command line at a distance.
  turns.set(
    url,
    result.then(() => new Promise((resolve) => setTimeout(resolve, pauseMs))),
  );
  return result;
}

async function postNow(request: WebhookRequest, send: HttpClient['fetch']): Promise<PostFailure | undefined> {
  if (!URL.canParse(request.url)) return { error: "The webhook's address is not valid." };
  const { url, authorization } = splitCredentials(request.url);
  try {
    const response = await send(url, {
      method: 'POST',
      headers: authorization ? { ...request.headers, authorization } : request.headers,
      body: request.body,
      credentials: 'omit',
      redirect: 'error',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    return response.ok
      ? undefined
      : { error: `The webhook answered ${response.status}.`, retryAfterMs: parseRetryAfter(response) };
  } catch (error) {
    const cause = messageOf((error instanceof Error && error.cause) || error).replace(/\.$/, '');
    return { error: `The webhook could not be reached: ${cause.replaceAll(url, 'its address')}.` };
  }
}

/** `fetch` refuses an address with `user:password@`, so they move to a header for Basic authentication. */
function splitCredentials(address: string): { url: string; authorization?: string } {
  const url = new URL(address);
  if (!url.username && !url.password) return { url: url.href };
  const bytes = `${url.username}:${url.password}`.replace(/%([\da-f]{2})/gi, (_, hex: string) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
  [url.username, url.password] = ['', ''];
  return { url: url.href, authorization: `Basic ${btoa(bytes)}` };
}
