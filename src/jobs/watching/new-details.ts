// The own pages of a watch's new records, which are the only ones that a check fetches.

import type { ShownRecord } from '../../core/changes/records.ts';
import { BRIEF_DELAY_MS, Requests } from '../collecting/requests.ts';
import type { Web } from '../collecting/web.ts';
import { proposeFields } from '../../core/details/proposal.ts';
import { noticeOn } from '../../core/wrappers/verification/error-pages.ts';
import { isWebAddress, siteOfUrl } from '../../core/page/addresses.ts';
import { normalizeText } from '../../core/page/text.ts';
import { rowsOf } from '../../core/tables/table.ts';
import { applyWrapper } from '../../core/wrappers/extract.ts';
import { tableOf } from '../../core/wrappers/rows.ts';

/** By link, the fields that a record's own page adds to it. */
export type NewDetails = ReadonlyMap<string, Record<string, string>>;

/** A check must stay short, even when the whole list is new. */
const MAX_FETCHED = 20;

/** A page that fails leaves its record without details, and the alert goes out all the same. */
export async function detailsOfNew(
  added: readonly ShownRecord[],
  url: string,
  web: Web,
): Promise<NewDetails> {
  const requests = new Requests(web, { sites: [siteOfUrl(url)], delayMs: BRIEF_DELAY_MS });
  const details = new Map<string, Record<string, string>>();
  for (const { link, fields } of added.slice(0, MAX_FETCHED)) {
    if (!link || !requests.allows(link)) continue;
    const arrival = await requests.once(link, web.tab?.('details'));
    if ('trouble' in arrival && arrival.retryAfterMs) break;
    if ('trouble' in arrival || noticeOn(arrival.page, undefined)) continue;
    const wrapper = proposeFields([arrival.page])?.wrapper;
    const [own = {}] = wrapper
      ? rowsOf(tableOf(arrival.page, applyWrapper(wrapper, arrival.page), wrapper.fields))
      : [];
    const known = new Set(Object.values(fields).map(normalizeText));
    details.set(
      link,
      Object.fromEntries(
        Object.entries(own).filter(
          ([, value]) => value && !known.has(normalizeText(value)) && !isWebAddress(value),
        ),
      ),
    );
  }
  return details;
}
