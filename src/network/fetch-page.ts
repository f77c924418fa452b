// From an address to a Page, past any pages that only send the reader on.
import { readPage } from '../capture/html.ts';
import type { Page } from '../core/page/page.ts';
import { type Download, download, type HttpClient } from './download.ts';
import { followRefreshes } from '../jobs/source/refresh.ts';

export interface FetchedPage extends Download {
  page: Page;
  /** What reading the page took, without the network. */
  ms: number;
  /** Whether a refresh led here, so that the headers are not those of the address that was asked for. */
  isRefreshed: boolean;
}

/** `headers` go with the first request only. */
export function fetchPage(
  first: string,
  headers: Record<string, string> = {},
  client?: HttpClient,
): Promise<FetchedPage> {
  return followRefreshes(first, async (url, isRefreshed) => {
    const fetched = await download(url, isRefreshed ? {} : headers, client);
    const started = performance.now();
    const page = readPage(fetched.bytes, { url: fetched.url, contentType: fetched.contentType });
    const ms = performance.now() - started;
    return { ...fetched, page, ms, isRefreshed, refreshHeader: fetched.headers.get('refresh') };
  });
}
