// Reads a few pages, to learn their fields from.

import { findMainList } from '../../core/wrappers/unlabelled/learn.ts';
import { InputError } from '../../core/errors.ts';
import { noticeOn } from '../trouble.ts';
import type { Page } from '../../core/page/page.ts';
import type { Arrival } from './web.ts';

/** Three pages show what varies, and are few enough to wait for. */
export const SAMPLE_SIZE = 3;
/** Some pages may be gone, so a few more are tried than are needed. */
export const MAX_TRIED = 2 * SAMPLE_SIZE;

/** By address. Throws if there is none. */
export async function firstReadable(
  urls: readonly string[],
  count: number,
  get: (url: string) => Promise<Arrival>,
): Promise<Map<string, Page>> {
  const pages = new Map<string, Page>();
  let complaint: string | undefined;
  for (const url of urls.slice(0, MAX_TRIED)) {
    if (pages.size === count) break;
    const arrival = await get(url);
    const notice = 'page' in arrival ? noticeOn(arrival.page, undefined) : arrival.trouble;
    if ('page' in arrival && (!notice || findMainList(arrival.page))) pages.set(url, arrival.page);
    else complaint ??= `${url}: ${notice?.reason}`;
  }
  if (pages.size === 0) throw new InputError(complaint);
  return pages;
}
