import { STATUS_CODES } from 'node:http';
import { InputError, messageOf } from '../../core/errors.ts';
import { readBounded } from '../files.ts';

/** Long enough for a slow public server, short enough for a batch to get past a dead one. */
export const LOAD_TIMEOUT_MS = 30_000;

const HEADERS = {
  'user-agent': 'Mozilla/5.0 (compatible; Gleaner)',
  accept: 'text/html,application/xhtml+xml;q=0.9,*/*;q=0.5',
};

export interface Download {
  bytes: Uint8Array;
  /** After any redirects. */
  url: string;
  contentType: string | undefined;
}

export async function download(url: string): Promise<Download> {
  try {
    const response = await fetch(url, { headers: HEADERS, signal: AbortSignal.timeout(LOAD_TIMEOUT_MS) });
    const contentType = response.headers.get('content-type') ?? undefined;
    checkResponse(response.status, contentType);
    return { bytes: await readBounded(response.body ?? []), url: response.url, contentType };
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (error instanceof Error && error.name === 'TimeoutError') {
      throw new InputError(`The server did not answer within ${LOAD_TIMEOUT_MS / 1000} seconds.`);
    }
    throw new InputError(
      `The page could not be fetched: ${messageOf((error instanceof Error && error.cause) || error)}.`,
    );
  }
}

/** An error page or a file of another kind is never "the data". */
export function checkResponse(status: number, contentType: string | undefined): void {
  if (status >= 400)
    throw new InputError(`The server answered ${status} ${STATUS_CODES[status] ?? ''}`.trim() + '.');
  const type = contentType?.split(';')[0].trim().toLowerCase();
  if (type && !/html|^text\/plain|xml$|octet-stream/.test(type))
    throw new InputError(`This is ${type}, not an HTML page.`);
}
