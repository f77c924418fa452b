// A watched page's fetch, as the outcome that a check takes.
import { readPage } from '../capture/html.ts';
import type { Arrival, Failure } from '../core/collecting/web.ts';
import { InputError, messageOf } from '../core/errors.ts';
import type { Outcome, State } from '../core/watching/check.ts';
import { download, LOAD_TIMEOUT_MS, NetworkError, StatusError, type Vet } from './download.ts';

/** What a redirect to a site that Gleaner may not read comes to. */
export const MOVED: Failure = {
  trouble: { status: 'signed-out', reason: 'It now leads to another site: it needs sign-in, or has moved.' },
};

export async function fetchOutcome(
  url: string,
  { etag, lastModified }: State['validators'],
  headers: Record<string, string> = {},
  vet?: Vet,
): Promise<Outcome> {
  // A date is only good to the second, so it is used only where there is no tag.
  const conditional: Record<string, string> = etag
    ? { 'if-none-match': etag }
    : lastModified
      ? { 'if-modified-since': lastModified }
      : {};
  try {
    const { bytes, headers: answered, ...options } = await download(url, { ...headers, ...conditional }, vet);
    return {
      page: readPage(bytes, options),
      validators: {
        etag: answered.get('etag') ?? undefined,
        lastModified: answered.get('last-modified') ?? undefined,
      },
    };
  } catch (error) {
    const isRefused =
      error instanceof Error && error.cause instanceof TypeError && !vet && (await redirects(url));
    if (error instanceof StatusError && error.status === 304) return { isUnchanged: true };
    return isRefused ? MOVED : failureOf(error);
  }
}

export function failureOf(error: unknown): Failure {
  const { status, retryAfterMs } =
    error instanceof StatusError ? error : { status: 0, retryAfterMs: undefined };

  return {
    trouble: { status: status === 401 ? 'signed-out' : 'failing', reason: messageOf(error) },
    retryAfterMs,
    isLasting:
      status === 0
        ? error instanceof InputError && !(error instanceof NetworkError)
        : status < 500 && status !== 408 && status !== 429,
  };
}

/** A browser reports a redirect to a site that Gleaner may not read as a bare failure. */
async function redirects(url: string): Promise<boolean> {
  const response = await fetch(url, {
    redirect: 'manual',
    credentials: 'include',
    cache: 'no-store',
    signal: AbortSignal.timeout(LOAD_TIMEOUT_MS / 4),
  }).catch(() => undefined);
  await response?.body?.cancel();
  return response?.type === 'opaqueredirect';
}

/** A page that is not asked for conditionally cannot be "unchanged". */
export function asArrival(outcome: Outcome): Arrival {
  return 'isUnchanged' in outcome
    ? { trouble: { status: 'failing', reason: 'The server answered 304.' } }
    : outcome;
}

export function asOutcome(arrival: Arrival): Outcome {
  return 'page' in arrival ? { page: arrival.page, validators: {} } : arrival;
}
