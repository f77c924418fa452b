// A watched page's fetch, as the outcome that a check takes.
import { readPage } from '../capture/html.ts';
import type { Arrival, Failure } from '../core/collecting/web.ts';
import { InputError, messageOf } from '../core/errors.ts';
import type { Outcome, State } from '../core/watching/check.ts';
import { download, LOAD_TIMEOUT_MS, NetworkError, StatusError, type Vet } from './download.ts';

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
    return isRefused
      ? {
          trouble: {
            status: 'signed-out',
            reason: 'It now leads to another site: it needs sign-in, or has moved.',
          },
        }
      : outcomeOfError(error);
  }
}

export function outcomeOfError(error: unknown): Outcome {
  const { status, retryAfterMs } =
    error instanceof StatusError ? error : { status: 0, retryAfterMs: undefined };
  if (status === 304) return { isUnchanged: true };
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

export function failureOf(error: unknown): Failure {
  return asArrival(outcomeOfError(error)) as Failure;
}

export function asOutcome(arrival: Arrival): Outcome {
  return 'page' in arrival ? { page: arrival.page, validators: {} } : arrival;
}
