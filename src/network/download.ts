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

/** No answer came, which may be different next time. */
export class NetworkError extends InputError {}

/** Throws if an address must not be asked for. A browser hides redirects, so it is of use only in Node. */
export type Vet = (url: string) => Promise<void>;

/** As many as browsers follow. */
const MAX_REDIRECTS = 20;

async function follow(first: string, vet: Vet | undefined, options: RequestInit): Promise<Response> {
  if (!vet) return fetch(first, options);
  for (let [url, hops] = [first, 0]; hops <= MAX_REDIRECTS; hops++) {
    await vet(url);
    const response = await fetch(url, { ...options, redirect: 'manual' });
    const location = response.headers.get('location');
    if (location === null || response.status < 300 || response.status >= 400) return response;
    await response.body?.cancel();
    url = new URL(location, url).href;
  }
  throw new InputError('The page redirects without end.');
}

export async function download(
  url: string,
  headers: Record<string, string> = {},
  vet?: Vet,
): Promise<Download> {
  try {
    const accept = 'text/html,application/xhtml+xml;q=0.9,*/*;q=0.5';
    const response = await follow(url, vet, {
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
      throw new NetworkError(`The server did not answer within ${LOAD_TIMEOUT_MS / 1000} seconds.`);
    throw new NetworkError(
      `The page could not be fetched: ${messageOf((error instanceof Error && error.cause) || error).replace(/\.$/, '')}.`,
      { cause: error },
    );
  }
}

/** The header holds seconds, or a date. */
export function retryAfterOf({ headers }: Pick<Response, 'headers'>): number | undefined {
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
