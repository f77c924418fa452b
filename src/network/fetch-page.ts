// From an address to a Page, by one request and its redirects.

import { readPage } from '../capture/html.ts';
import type { JobState } from '../jobs/model/job.ts';
import type { LoadedPage } from '../jobs/model/ports.ts';
import { download, type HttpClient } from './download.ts';
import { escapeRawBytes } from './headers.ts';

export async function fetchPage(
  url: string,
  { etag, lastModified }: JobState['validators'] = {},
  client?: HttpClient,
): Promise<LoadedPage> {
  // A date is only good to the second, so it is used only where there is no tag.
  const conditional: Record<string, string> = etag
    ? { 'if-none-match': etag }
    : lastModified
      ? { 'if-modified-since': lastModified }
      : {};
  const { bytes, headers, ...options } = await download(url, conditional, client);
  const started = performance.now();
  const page = readPage(bytes, options);
  return {
    page,
    ms: performance.now() - started,
    refresh: escapeRawBytes(headers.get('refresh') ?? ''),
    validators: {
      etag: headers.get('etag') ?? undefined,
      lastModified: headers.get('last-modified') ?? undefined,
    },
  };
}
