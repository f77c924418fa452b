import { messageOf } from '../core/errors.ts';
import type { Request } from '../core/watching/webhooks.ts';
import { retryAfterOf } from './download.ts';

/** A chat service answers within seconds, and other deliveries are waiting. */
const TIMEOUT_MS = 10_000;

/** Nothing if it arrived. The address is a secret, so a failure never names it. */
export async function post({
  url,
  headers,
  body,
}: Request): Promise<{ error: string; retryAfterMs?: number } | undefined> {
  try {
    const response = await fetch(url, {
      method: 'POST',
      headers,
      body,
      credentials: 'omit',
      redirect: 'error',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    return response.ok
      ? undefined
      : { error: `The webhook answered ${response.status}.`, retryAfterMs: retryAfterOf(response) };
  } catch (error) {
    return {
      error: `The webhook could not be reached: ${messageOf((error instanceof Error && error.cause) || error).replaceAll(url, 'its address')}.`,
    };
  }
}
