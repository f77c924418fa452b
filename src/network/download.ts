// Fetching a page, within limits of time and size. It runs in Node and in the background worker alike.

import { InputError, messageOf } from '../core/errors.ts';
import { isWebAddress } from '../core/page/addresses.ts';
import { checkSize } from '../core/page/limits.ts';
import { checkType, LoadError, StatusError } from '../jobs/model/load-error.ts';
import { escapeRawBytes, parseRetryAfter } from './headers.ts';

/** This is long enough for a slow public server, and just short of when the browser gives up on a waiting worker. */
export const LOAD_TIMEOUT_MS = 28_000;

export interface Download {
  bytes: Uint8Array;
  /** This is the address after any redirects. */
  url: string;
  contentType: string | undefined;
  headers: Headers;
}

/** The request failed with no status, which is also how a browser refuses a site. */
export class FetchError extends LoadError {
  constructor(error: unknown) {
    const cause = messageOf((error instanceof Error && error.cause) || error).replace(/\.$/, '');
    super('network', `The page could not be fetched: ${cause}.`);
    this.cause = error;
  }
}

/** The redirects lead to no page. */
export class RedirectError extends LoadError {
  constructor(message: string) {
    super('refused', message);
  }
}

/** Throws if an address must not be asked for, and may wait for its turn. */
export type RequestGuard = (url: string) => Promise<void>;

/** Sends each request of a chain of redirects. A browser hides those, so it is of use only in Node. */
export interface HttpClient {
  fetch: (url: string, options: RequestInit) => Promise<Response>;
  vet?: RequestGuard;
}

/** Browsers follow this many. */
const MAX_REDIRECTS = 20;

/** One time limit covers the whole chain and the body. It stands still while an address is vetted. */
async function follow(
  first: string,
  client: HttpClient | undefined,
  options: RequestInit,
): Promise<Response> {
  if (!client) return fetch(first, { ...options, signal: AbortSignal.timeout(LOAD_TIMEOUT_MS) });
  let remainingMs = LOAD_TIMEOUT_MS;
  for (let [url, hops] = [first, 0]; hops <= MAX_REDIRECTS; hops++) {
    await client.vet?.(url);
    const started = performance.now();
    const signal = AbortSignal.timeout(Math.max(0, Math.ceil(remainingMs)));
    const response = await client.fetch(url, { ...options, redirect: 'manual', signal });
    const location = response.headers.get('location');
    if (location === null || response.status < 300 || response.status >= 400) return response;
    await response.body?.cancel();
    remainingMs -= performance.now() - started;
    const target = escapeRawBytes(location);
    url = URL.canParse(target, url) ? new URL(target, url).href : '';
    if (!isWebAddress(url))
      throw new RedirectError('The page redirects to something that is not a web address.');
  }
  throw new RedirectError('The page redirects without end.');
}

/** Gets an address, and gives a successful response to `read`. Every failure is an `InputError`. */
export async function request<Result>(
  url: string,
  headers: Record<string, string>,
  client: HttpClient | undefined,
  read: (response: Response) => Promise<Result>,
): Promise<Result> {
  let response: Response | undefined;
  try {
    response = await follow(url, client, { headers, credentials: 'include', cache: 'no-store' });
    if (!response.ok) throw new StatusError(response.status, response.statusText, parseRetryAfter(response));
    return await read(response);
  } catch (error) {
    // A body that nobody reads would keep its connection, and the process, alive.
    await response?.body?.cancel().catch(() => undefined);
    if (error instanceof InputError) throw error;
    if (error instanceof Error && error.name === 'TimeoutError')
      throw new LoadError('timeout', `The server did not answer within ${LOAD_TIMEOUT_MS / 1000} seconds.`);
    throw new FetchError(error);
  }
}

export function download(
  url: string,
  headers: Record<string, string> = {},
  client?: HttpClient,
): Promise<Download> {
  const accept = 'text/html,application/xhtml+xml;q=0.9,*/*;q=0.5';
  return request(url, { accept, ...headers }, client, async (response) => {
    const contentType = response.headers.get('content-type') ?? undefined;
    checkType(contentType);
    return {
      bytes: await readBounded(response.body ?? []),
      url: response.url,
      contentType,
      headers: response.headers,
    };
  });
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
