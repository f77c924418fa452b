// A watched page's fetch, as the outcome that a check takes.
import type { Arrival, Failure } from '../jobs/collecting/web.ts';
import { InputError, messageOf } from '../core/errors.ts';
import type { Outcome, State } from '../jobs/comparing/compare-pages.ts';
import { FetchError, type HttpClient, LOAD_TIMEOUT_MS, NetworkError, StatusError } from './download.ts';
import { fetchPage } from './fetch-page.ts';

/** What a redirect to a site that Gleaner may not read comes to. */
export const MOVED: Failure = {
  trouble: { status: 'signed-out', reason: 'It now leads to another site: it needs sign-in, or has moved.' },
};

export async function fetchOutcome(
  url: string,
  { etag, lastModified }: State['validators'],
  client?: HttpClient,
): Promise<Outcome> {
  // A date is only good to the second, so it is used only where there is no tag.
  const conditional: Record<string, string> = etag
    ? { 'if-none-match': etag }
    : lastModified
      ? { 'if-modified-since': lastModified }
      : {};
  try {
    const { page, headers, isRefreshed } = await fetchPage(url, conditional, client);
    // Validators would be sent to the page with the refresh, which stays the same while its target changes.
    const validators = isRefreshed
      ? {}
      : { etag: headers.get('etag') ?? undefined, lastModified: headers.get('last-modified') ?? undefined };
    return { page, validators };
  } catch (error) {
    const isRefused =
      !client &&
      error instanceof FetchError &&
      error.cause instanceof TypeError &&
      (new URL(error.url).hostname !== new URL(url).hostname || (await redirects(error.url)));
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
