// The worker's jobs for setting up collections and for reading them.

import type { RecordChanges } from '../../../core/changes/records.ts';
import { type Expected, expectedOf } from '../../../jobs/collecting/agreement.ts';
import { detailWrapper } from '../../../jobs/collecting/details.ts';
import { pagingFor, readLeaf, wayOnFrom } from '../../../jobs/collecting/leaf.ts';
import { type ControlDescription, isControl, describeControl } from '../../../core/paging/controls.ts';
import type { NextPageControl } from '../../../core/paging/next-control.ts';
import { linkFieldsOf, linksIn, type Plan, planFor } from '../../../jobs/collecting/plan.ts';
import { differencesBetween, TableBuilder } from '../../../jobs/collecting/table.ts';
import { listOrFields } from '../../../core/details/unlabelled.ts';
import { sortByScore } from '../../../core/iterables.ts';
import { isWebAddress, siteOfUrl } from '../../../core/page/addresses.ts';
import { type Extent, NO_NODE, type Page, type Span } from '../../../core/page/page.ts';
import { parsePage } from '../../../core/page/schema.ts';
import { closest, findShown, isText, spanOf } from '../../../core/page/tree.ts';
import { detectLocale } from '../../../core/tables/conventions.ts';
import type { Data, Table } from '../../../core/tables/table.ts';
import { applyWrapper } from '../../../core/wrappers/extract.ts';
import { dataOf } from '../../../core/wrappers/extracted.ts';
import { tableOfData } from '../../../core/wrappers/rows.ts';
import type { Wrapper } from '../../../core/wrappers/wrapper.ts';
import type { WorkerReplies } from '../../messages.ts';
import { readBatches, readPlan } from '../../store/collections.ts';
import { pageOf } from './pages.ts';

export interface ListingSetUp {
  plan: Plan;
  expected: Expected;
  way: (NextPageControl & { place: Span }) | undefined;
  records: Data[];
  /** The link fields that lead somewhere, the likeliest for details first. */
  links: string[];
}

export async function setUpListing(
  key: string,
  wrapper: Wrapper,
  control: ControlDescription | undefined,
): Promise<ListingSetUp> {
  const page = await pageOf(key);
  const plan = { ...planFor([page.url], wrapper, page), control };
  const leaf = readLeaf(plan, page);
  const way = wayOnFrom(plan, leaf);
  const records = leaf.records.map(({ data }) => data);
  const sites = [...new Set([...plan.sites, ...(way && isWebAddress(way.url) ? [siteOfUrl(way.url)] : [])])];
  const distinct = (name: string): number => new Set(linksIn(records, name)).size;
  return {
    plan: { ...plan, ...pagingFor(way), sites },
    expected: expectedOf(wrapper, page),
    way: way && { ...way, place: spanOf(page, way.at) },
    records,
    links: sortByScore(linkFieldsOf(wrapper).filter(distinct), distinct),
  };
}

/** The link or button that a place is in, else that place's own element. */
export async function controlPickedAt(key: string, at: Extent): Promise<ControlDescription> {
  const page = await pageOf(key);
  const around = closest(page, at.start, isControl);
  const [inside = closest(page, at.start, (node) => !isText(node))] = findShown(page, at, isControl);
  return describeControl(page, around === NO_NODE ? inside : around);
}

export interface Sampled {
  wrapper: Wrapper;
  /** Of the pages that were read. What repeats the listing starts out hidden. */
  table: Table;
  inTab: boolean;
}

function sampled(
  wrapper: Wrapper,
  pages: readonly Page[],
  inTab: boolean,
  repeats: readonly string[] = [],
): Sampled {
  const data = pages.map((page) => dataOf(applyWrapper(wrapper, page), wrapper.fields));
  const table = tableOfData(data, wrapper.fields, detectLocale(pages[0]));
  return {
    wrapper,
    inTab,
    table: {
      ...table,
      columns: table.columns.map((column) => ({ ...column, hidden: repeats.includes(column.name) })),
    },
  };
}

function pagesIn({ pages }: WorkerReplies['sample-pages']): Page[] {
  return pages.map(({ page }) => parsePage(JSON.parse(page)));
}

export function proposeDetails(
  { plan, records }: ListingSetUp,
  link: string,
  reply: WorkerReplies['sample-pages'],
  known: Wrapper | undefined,
): Sampled {
  const pages = pagesIn(reply);
  const samples = pages.map((page, index) => ({
    page,
    data: records.find((data) => data[link] === reply.pages[index].url) ?? {},
  }));
  const { wrapper, repeats } = detailWrapper(plan.wrapper, samples, known);
  return sampled(wrapper, pages, reply.inTab, repeats);
}

export function proposeForAddresses(
  addresses: string[],
  reply: WorkerReplies['sample-pages'],
  known: Wrapper | undefined,
): Sampled & { plan: Plan } {
  const pages = pagesIn(reply);
  const wrapper = known ?? listOrFields(pages);
  return {
    ...sampled(wrapper, pages, reply.inTab),
    plan: { ...planFor(addresses, wrapper, pages[0]), follows: false, inTab: reply.inTab },
  };
}

export interface Collected {
  table: Table;
  problems: { url: string; reason: string; canRetry: boolean }[];
}

export async function collected(id: string, run: number): Promise<Collected> {
  const batches = await readBatches(id, run);
  const problems = batches.flatMap(({ problem, failed, source }) =>
    problem === undefined ? [] : [{ url: failed ?? source, reason: problem, canRetry: failed !== undefined }],
  );
  return { table: new TableBuilder(await readPlan(id)).tableOf(batches), problems };
}

export async function compareRuns(id: string, earlier: number, run: number): Promise<RecordChanges> {
  return differencesBetween((await collected(id, earlier)).table, (await collected(id, run)).table);
}
