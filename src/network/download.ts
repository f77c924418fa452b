// Fetching a page, within limits of time and size. It runs in Node and in the background worker alike.
import { InputError, messageOf } from '../core/errors.ts';
import { checkSize } from '../core/page/limits.ts';

/** Long enough for a slow public server, and just short of when the browser gives up on a waiting worker. */
export const LOAD_TIMEOUT_MS = 28_000;

export interface Download {
  bytes: Uint8Array;
  /** After any redirects. */
  url: string;
  contentType: string | undefined;
  headers: Headers;
}

/** The server answered, but not with the page. */
export class StatusError extends InputError {
  constructor(
    readonly status: number,
    statusText = '',
    readonly retryAfterMs?: number,
  ) {
    super(`The server answered ${`${status} ${statusText}`.trim()}.`);
  }
}

export async function download(url: string, headers: Record<string, string> = {}): Promise<Download> {
  try {
    const accept = 'text/html,application/xhtml+xml;q=0.9,*/*;q=0.5';
    const response = await fetch(url, {
      headers: { accept, ...headers },
      credentials: 'include',
      cache: 'no-store',
      signal: AbortSignal.timeout(LOAD_TIMEOUT_MS),
    });
    const contentType = response.headers.get('content-type') ?? undefined;
    if (!response.ok) {
      await response.body?.cancel();
      throw new StatusError(response.status, response.statusText, retryAfterOf(response));
    }
    checkType(contentType);
    return {
      bytes: await readBounded(response.body ?? []),
      url: response.url,
      contentType,
      headers: response.headers,
    };
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (error instanceof Error && error.name === 'TimeoutError')
      throw new InputError(`The server did not answer within ${LOAD_TIMEOUT_MS / 1000} seconds.`);
    throw new InputError(
      `The page could not be fetched: ${messageOf((error instanceof Error && error.cause) || error).replace(/\.$/, '')}.`,
      { cause: error },
    );
  }
}

/** The header holds seconds, or a date. */
export function retryAfterOf({ headers }: Response): number | undefined {
  const header = headers.get('retry-after') ?? '';
  const wait = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return wait > 0 ? wait : undefined;
}

/** A file of another kind is never "the data". */
export function checkType(contentType: string | undefined): void {
  const type = contentType?.split(';')[0].trim().toLowerCase();
  if (type && !/html|^text\/plain|xml$|octet-stream/.test(type))
    throw new InputError(`This is ${type}, not an HTML page.`);
}

/** Stops at the size limit, so that an endless stream cannot fill the memory. */
export async function readBounded(stream: AsyncIterable<Uint8Array> | Uint8Array[]): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    checkSize((size += chunk.length));
    chunks.push(chunk);
  }
  const bytes = new Uint8Array(size);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}
