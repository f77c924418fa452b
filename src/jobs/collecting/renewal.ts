// Readies a stored plan for another run. The site may have been redesigned since the last.

import { repair } from '../../core/wrappers/repair/repair.ts';
import { verify } from '../../core/wrappers/verification/verify.ts';
import type { Page } from '../../core/page/page.ts';
import type { Wrapper } from '../../core/wrappers/model/wrapper.ts';
import { linksIn, type Plan } from './plan.ts';
import { extractRecords } from '../../core/wrappers/records.ts';
import { Requests } from './requests.ts';
import { SAMPLE_SIZE } from './sampling.ts';
import type { Arrival, Tab, Web } from './web.ts';

/** The plan with its wrappers repaired, if either needed it and could be for sure. Otherwise the run shows what is wrong. */
export async function renewed(plan: Plan, web: Web): Promise<Plan | undefined> {
  const { addresses, details } = plan;
  const requests = new Requests(web, { sites: plan.sites, delayMs: plan.limits.delayMs });
  const read = async (urls: readonly string[], tab: Tab | undefined): Promise<Page[]> => {
    const arrivals: Arrival[] = [];
    for (const url of urls.slice(0, SAMPLE_SIZE)) arrivals.push(await requests.once(url, tab));
    return arrivals.flatMap((arrival) => ('page' in arrival ? arrival.page : []));
  };
  const pages = await read(addresses, plan.inTab ? web.tab?.('listing') : undefined);
  const wrapper = mended(plan.wrapper, pages);
  const records = pages.flatMap((page) => extractRecords(wrapper, page).map(({ data }) => data));
  const links = details ? linksIn(records, details.link).filter((url) => requests.allows(url)) : [];
  const own =
    details && mended(details.wrapper, await read(links, details.inTab ? web.tab?.('details') : undefined));
  await requests.turnOf(addresses[0]);
  return wrapper === plan.wrapper && own === details?.wrapper
    ? undefined
    : { ...plan, wrapper, details: details && own && { ...details, wrapper: own } };
}

function mended(wrapper: Wrapper, pages: readonly Page[]): Wrapper {
  // One odd page among healthy ones is no redesign.
  const result =
    pages.length > 0 && pages.every((page) => !verify(wrapper, page).healthy)
      ? repair(wrapper, pages)
      : undefined;
  return result?.status === 'repaired' ? result.wrapper : wrapper;
}
