// Makes a run's plan from its first pages.

import { detailWrapper } from '../../jobs/collecting/details.ts';
import { pagingFor, readLeaf, wayOnFrom } from '../../jobs/collecting/leaf.ts';
import { findNextPageControl } from '../../core/paging/next-control.ts';
import {
  type Details,
  type Limits,
  linkFieldsOf,
  linksIn,
  type Plan,
  planFor,
} from '../../jobs/collecting/plan.ts';
import { extractRecords } from '../../core/wrappers/records.ts';
import { Requests } from '../../jobs/collecting/requests.ts';
import { firstReadable, SAMPLE_SIZE } from '../../jobs/collecting/sampling.ts';
import type { Arrival } from '../../jobs/collecting/web.ts';
import { listOrFields, listWrapperOf, mainListOf } from '../../core/details/unlabelled.ts';
import { InputError } from '../../core/errors.ts';
import { maxBy } from '../../core/iterables.ts';
import { siteOfUrl } from '../../core/page/addresses.ts';
import type { Page, Span } from '../../core/page/page.ts';
import { normalizeText } from '../../core/page/text.ts';
import { rankLists } from '../../core/regions/auto/auto.ts';
import { extentOf } from '../../core/regions/region.ts';
import { runToCompletion } from '../../core/task.ts';
import type { Wrapper } from '../../core/wrappers/wrapper.ts';
import { report } from '../output/terminal.ts';
import { NodeWeb } from './node-web.ts';

export interface Wishes {
  addresses: string[];
  wrapper: Wrapper | undefined;
  /** `link` and `wrapper` are found if they are not given. */
  details: { link: string | undefined; wrapper: Wrapper | undefined } | undefined;
  /** Further sites that the run may go to. */
  sites: string[];
  limits: Limits;
}

export async function makePlan(wishes: Wishes, web: NodeWeb): Promise<Plan> {
  const { addresses, limits } = wishes;
  const sites = [...new Set([...addresses.map(siteOfUrl), ...wishes.sites])];
  const requests = new Requests(web, { sites, delayMs: limits.delayMs });
  const isFilled = (page: Page): boolean =>
    addresses.length > 1 ||
    (wishes.wrapper ? extractRecords(wishes.wrapper, page).length > 0 : mainListOf(page) !== undefined);
  const pages = [
    ...(
      await sample(
        addresses,
        wishes.wrapper ? 1 : SAMPLE_SIZE,
        (url) => requests.get(url, web.tab?.('listing'), isFilled),
        web,
      )
    ).values(),
  ];
  const wrapper = wishes.wrapper ?? wrapperOn(pages, addresses.length > 1);
  const plan = { ...planFor(addresses, wrapper, pages[0]), inTab: web.tab !== undefined, limits };
  sites.push(...plan.sites.filter((site) => !sites.includes(site)));
  web.sites = sites;
  const details = wishes.details && (await detailsFor(plan, pages[0], wishes.details, requests, web));
  await requests.turnOf(addresses[0]);
  return {
    ...plan,
    sites,
    details,
    scrolls: plan.inTab && pagingFor(wayOnFrom(plan, readLeaf(plan, pages[0]))).scrolls,
  };
}

async function sample(
  urls: readonly string[],
  count: number,
  get: (url: string) => Promise<Arrival>,
  web: NodeWeb,
): Promise<Map<string, Page>> {
  const pages = await firstReadable(urls, count, get);
  for (const [url, page] of pages) web.keep(url, page);
  return pages;
}

function wrapperOn(pages: readonly Page[], mayBeRecords: boolean): Wrapper {
  if (mayBeRecords) return listOrFields(pages);
  const records = mainListOf(pages[0]) ?? listBeforePager(pages[0]);
  if (!records)
    throw new InputError(
      'There is no list on the page. If scripts fill it in, add --render; or give a --wrapper.',
    );
  const wrapper = listWrapperOf(pages[0], records);
  const found = extractRecords(wrapper, pages[0]).length;
  if (found < records.length)
    report(
      `Only ${found} of the first page's ${records.length} records fit one pattern. A --wrapper can take the others.`,
    );
  return wrapper;
}

/** A few bare links could be a menu, but not with a next page after them. */
function listBeforePager(page: Page): readonly Span[] | undefined {
  const way = findNextPageControl(page, []);
  return (
    way && runToCompletion(rankLists(page)).find(({ records }) => extentOf(records).end <= way.at)?.records
  );
}

async function detailsFor(
  plan: Plan,
  page: Page,
  wanted: NonNullable<Wishes['details']>,
  requests: Requests,
  web: NodeWeb,
): Promise<Details> {
  const records = extractRecords(plan.wrapper, page).map(({ data }) => data);
  const names = linkFieldsOf(plan.wrapper);
  const allowed = (name: string): string[] => [
    ...new Set(linksIn(records, name).filter((url) => requests.allows(url))),
  ];
  const link =
    wanted.link === undefined
      ? maxBy(names, (name) => allowed(name).length)
      : names.find((name) => normalizeText(name) === normalizeText(wanted.link ?? ''));
  if (link === undefined)
    throw new InputError(
      names.length > 0
        ? `There is no link field "${wanted.link}". There are: ${names.join(', ')}.`
        : 'The records have no link to follow.',
    );
  if (allowed(link).length === 0)
    throw new InputError(`"${link}" leads only to other sites. Name them with --allow HOST.`);
  const pages = await sample(
    allowed(link),
    SAMPLE_SIZE,
    (url) => requests.get(url, web.tab?.('details')),
    web,
  );
  const samples = [...pages].map(([url, own]) => ({
    page: own,
    data: records.find((data) => data[link] === url) ?? {},
  }));
  const { wrapper, repeats } = detailWrapper(plan.wrapper, samples, wanted.wrapper);
  const fields = wrapper.fields.filter(({ name }) => !repeats.includes(name));
  return {
    link,
    inTab: plan.inTab,
    wrapper: wanted.wrapper || fields.length === 0 ? wrapper : { ...wrapper, fields },
  };
}
