// A collection's run: it is readied, its rows are stored as they come, and they are compared with the last whole run's.

import type { Page } from '../../core/page/page.ts';
import type { Table } from '../../core/tables/table.ts';
import type { Wrapper } from '../../core/wrappers/model/wrapper.ts';
import { extractRecords } from '../../core/wrappers/records.ts';
import { verify } from '../../core/wrappers/verification/verify.ts';
import { compareRuns } from '../comparing/compare-rows.ts';
import { findConditionError, judgeChanges, type RunOutcome } from '../comparing/outcome.ts';
import { describeRepair, tryRepair, withoutRedesign } from '../comparing/redesign.ts';
import type { Collection, LoadMethod } from '../model/job.ts';
import { LoadError } from '../model/load-error.ts';
import type { Observation } from '../model/observation.ts';
import type { Ports } from '../model/ports.ts';
import type { Batch } from '../model/progress.ts';
import { listLinks, withRepair, type WrapperReading } from '../model/reading.ts';
import { findNextControl, readListingPage } from '../source/listing-page.ts';
import { tryFetch } from '../source/load-method.ts';
import { type LoadOptions, PageLoader } from '../source/loader.ts';
import { Crawl } from './crawl.ts';
import { Ledger, type SaveProgress } from './ledger.ts';
import { SAMPLE_PAGES } from './sampling.ts';

/** With more of its rows in doubt than this, a run says more about the wrapper than about the data. */
const MAX_DOUBTFUL_SHARE = 0.5;

export interface CollectionWriter {
  /** Both of these reject if the job has been paused, stopped or deleted meanwhile. */
  saveProgress: SaveProgress;
  update(change: (job: Collection) => Collection): Promise<Collection>;
  /** Gets each batch of the run in order: those that were stored before, and then each as it is stored. */
  onBatch?: (batch: Batch) => Promise<void>;
}

export async function collectRows(
  given: Collection,
  loader: PageLoader,
  ports: Ports,
  writer: CollectionWriter,
): Promise<RunOutcome> {
  const { storage, clock } = ports;
  const { id, run } = given;
  loader.sites = given.source.sites;
  let isLive = false;
  const save: SaveProgress = async (progress, batch) => {
    await writer.saveProgress(progress, batch);
    if (batch && isLive) await writer.onBatch?.(batch);
  };
  const ledger = new Ledger(run.progress, save, clock);
  loader.resumeBackoff(run.progress, ({ attempts, notBefore }) => ledger.write({ attempts, notBefore }));
  const job = await prepareRun(given, loader, writer);
  const failed: Batch[] = [];
  for await (const batch of storage.readBatches(id, run.number)) {
    ledger.remember(batch);
    if (run.retries && batch.failed) failed.push(batch);
  }
  const crawl = new Crawl(job, loader, ledger);
  try {
    for (const batch of failed) await crawl.retry(batch);
  } finally {
    if (writer.onBatch)
      for await (const batch of storage.readBatches(id, run.number)) await writer.onBatch(batch);
  }
  isLive = true;
  if (run.retries) await writer.update((old) => ({ ...old, run: { ...old.run, retries: false } }));
  await crawl.readAll();
  // The user may have given it a schedule or conditions while it ran.
  const [{ schedule, conditions } = job] = await storage.readJobs([id]);
  return compareWithBaseline(
    { ...job, schedule, conditions, run: { ...job.run, progress: ledger.progress } },
    ports,
  );
}

/** Before a first run, chooses between a fetch and a tab. Before a later one, repairs what a redesign has broken. */
async function prepareRun(
  job: Collection,
  loader: PageLoader,
  writer: CollectionWriter,
): Promise<Collection> {
  const { source, reading, run } = job;
  if (!source.loadBy) {
    const fetched = await tryFetch(loader, source.urls[0], { reading, expected: source.expected });
    const leadsOn =
      fetched &&
      (!source.follows || findNextControl(readListingPage(fetched, reading.wrapper), source.control)?.url);
    if (fetched) loader.keep(source.urls[0], fetched);
    const loadBy = leadsOn || !loader.hasBrowser ? 'fetch' : 'tab';
    return writer.update((old) => ({ ...old, source: { ...old.source, loadBy, expected: [] } }));
  }
  const isFresh = run.number > 0 && run.progress.pages + run.progress.rows === 0;
  const repaired = isFresh && !reading.isFixed ? await repairWrappers(job, source.loadBy, loader) : undefined;
  return repaired
    ? writer.update((old) => ({ ...old, reading: repaired, run: { ...old.run, isRepaired: true } }))
    : job;
}

/** Returns the reading with its wrappers repaired, if either needed it and could be for sure. Otherwise the run shows what is wrong. */
async function repairWrappers(
  { source, reading }: Collection,
  by: LoadMethod,
  loader: PageLoader,
): Promise<WrapperReading | undefined> {
  const mend = async (
    wrapper: Wrapper,
    urls: readonly string[],
    options: LoadOptions,
  ): Promise<{ wrapper: Wrapper; pages: Page[] }> => {
    const pages: Page[] = [];
    for (const url of urls.slice(0, SAMPLE_PAGES)) {
      const result = await loader.load(url, options);
      if (result instanceof LoadError && result.retryAfterMs) {
        loader.keep(url, result);
        break;
      }
      if (result instanceof LoadError) continue;
      pages.push(result.page);
      loader.keep(url, result);
    }
    // One odd page among healthy ones is no redesign.
    const isBroken = pages.length > 0 && pages.every((page) => !verify(wrapper, page).healthy);
    return { pages, wrapper: (isBroken && tryRepair(wrapper, pages)?.wrapper) || wrapper };
  };
  const { wrapper, pages } = await mend(reading.wrapper, source.urls, { by });
  let { details } = reading;
  if (details) {
    const records = pages.flatMap((page) => extractRecords(wrapper, page).map(({ data }) => data));
    const links = listLinks(records, details.link).filter(loader.allows);
    const own = await mend(details.wrapper, links, { by: details.inTab ? 'tab' : 'fetch', use: 'details' });
    details = { ...details, wrapper: own.wrapper };
  }
  const isSame = wrapper === reading.wrapper && details?.wrapper === reading.details?.wrapper;
  return isSame ? undefined : withRepair(reading, { wrapper, details });
}

/** A run that lacks a page of its listing is never compared, since its records would seem to have gone. */
async function compareWithBaseline(job: Collection, { storage, clock }: Ports): Promise<RunOutcome> {
  const { reading, schedule, conditions, run } = job;
  const { missingPages, note, rows } = run.progress;
  const isWatched = schedule !== undefined || conditions.length > 0;
  if (missingPages > 0)
    return isWatched
      ? new LoadError(
          'server',
          `${missingPages} of the listing's pages could not be read, so nothing was compared.`,
        )
      : { events: [] };
  const baseline = run.earlier.find((each) => each.run === run.baseline);
  // Where every run ends on a dead button, the note says nothing about this one.
  if (isWatched && note && baseline?.problems === 0 && rows < baseline.rows)
    return new LoadError(note.code, `The run ended early, so nothing was compared. ${note.message}`);
  const comparedWith = run.baseline === run.number ? run.comparedWith : run.baseline;
  const plain = { events: [], run: { baseline: run.number, comparedWith } };
  // A run that was taken up again after its end has been compared already.
  if (!isWatched || run.baseline === run.number) return plain;
  const { before, after, records, failedRows, doubtfulRows } = await compareRuns(job, run.baseline, storage);
  if (failedRows + doubtfulRows > after.rowCount * MAX_DOUBTFUL_SHARE)
    return new LoadError(
      failedRows > doubtfulRows ? 'server' : 'mismatch',
      'Most of the rows have a problem, so nothing was compared.',
    );
  const observeRun = (table: Table): Observation => ({ kind: 'records', table: () => table });
  const error = findConditionError(conditions, observeRun(after));
  if (error) return error;
  const found = { changes: [], records };
  const comparison =
    before && run.isRepaired ? withoutRedesign(found, observeRun(before), observeRun(after)) : found;
  const judged = judgeChanges(job, before && observeRun(before), observeRun(after), comparison, clock.now());
  const events = run.isRepaired ? [describeRepair(reading, ['its fields']), ...judged.events] : judged.events;
  return { ...plain, ...judged, events, isRepaired: run.isRepaired };
}
