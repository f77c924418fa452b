// The worker's jobs for setting up collections and for reading them.

import type { RecordChanges } from '../../../core/changes/records.ts';
import { InputError } from '../../../core/errors.ts';
import { type Extent, NO_NODE, type Page, type Span } from '../../../core/page/page.ts';
import { parsePage } from '../../../core/page/schema.ts';
import { closest, findShown, isText, spanOf } from '../../../core/page/tree.ts';
import { type ControlDescription, describeControl, isControl } from '../../../core/paging/controls.ts';
import { detectLocale } from '../../../core/tables/conventions.ts';
import type { Table } from '../../../core/tables/table.ts';
import { dataOf } from '../../../core/wrappers/model/extracted.ts';
import type { Wrapper } from '../../../core/wrappers/model/wrapper.ts';
import { buildTableFromData } from '../../../core/wrappers/rows.ts';
import { applyWrapper } from '../../../core/wrappers/rules/extract.ts';
import { compareRuns } from '../../../jobs/comparing/compare-rows.ts';
import { type Collection, isCollection } from '../../../jobs/model/job.ts';
import type { CollectionPlan } from '../../../jobs/model/new-jobs.ts';
import { TableBuilder } from '../../../jobs/model/table.ts';
import { type ListingPlan, planAddresses, planDetails, planListing } from '../../../jobs/reading/planning.ts';
import type { WorkerReplies } from '../../messages.ts';
import { jobStorage } from '../../store/job-storage.ts';
import { jobs, readBatches } from '../../store/jobs.ts';
import { getPage } from './pages.ts';

export interface ListingSetUp extends ListingPlan {
  /** Where the next-page control is. */
  place: Span | undefined;
}

export async function setUpListing(
  key: string,
  wrapper: Wrapper,
  picked: ControlDescription | undefined,
): Promise<ListingSetUp> {
  const page = await getPage(key);
  const listing = planListing([page.url], wrapper, page, picked);
  return { ...listing, place: listing.control && spanOf(page, listing.control.at) };
}

/** The link or button that a place is in, else that place's own element. */
export async function controlPickedAt(key: string, at: Extent): Promise<ControlDescription> {
  const page = await getPage(key);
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
  const table = buildTableFromData(data, wrapper.fields, detectLocale(pages[0]));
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
  listing: ListingSetUp,
  link: string,
  reply: WorkerReplies['sample-pages'],
  known: Wrapper | undefined,
): Sampled {
  const pages = pagesIn(reply);
  const { wrapper, repeats } = planDetails(
    listing,
    link,
    new Map(pages.map((page, index) => [reply.pages[index].url, page])),
    known,
  );
  return sampled(wrapper, pages, reply.inTab, repeats);
}

export function proposeForAddresses(
  addresses: string[],
  reply: WorkerReplies['sample-pages'],
  known: Wrapper | undefined,
): Sampled & { plan: CollectionPlan } {
  const pages = pagesIn(reply);
  const plan = planAddresses(addresses, pages, known, reply.inTab);
  return { ...sampled(plan.reading.wrapper, pages, reply.inTab), plan };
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
  return { table: new TableBuilder((await readCollection(id)).reading).build(batches), problems };
}

/** Returns what differs between an earlier run and the latest, as an alert would count it. */
export async function findRunChanges(id: string, earlier: number): Promise<RecordChanges | undefined> {
  return (await compareRuns(await readCollection(id), earlier, jobStorage)).records;
}

async function readCollection(id: string): Promise<Collection> {
  const job = await jobs.get(id);
  if (!job || !isCollection(job)) throw new InputError('There is no such collection.');
  return job;
}
