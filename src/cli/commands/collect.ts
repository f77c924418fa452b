import { join } from 'node:path';
import { InputError, messageOf } from '../../core/errors.ts';
import { isWebAddress, siteOfUrl } from '../../core/page/addresses.ts';
import { wrapperFromJson } from '../../core/wrappers/file.ts';
import { listValueNodes } from '../../core/wrappers/model/catalog.ts';
import type { Wrapper } from '../../core/wrappers/model/wrapper.ts';
import { continueRun } from '../../jobs/model/actions.ts';
import { type Collection, isCollection, type Job } from '../../jobs/model/job.ts';
import { createCollection, DEFAULT_DELAY_MS } from '../../jobs/model/new-jobs.ts';
import type { Ports } from '../../jobs/model/ports.ts';
import type { Batch } from '../../jobs/model/progress.ts';
import { type CollectOptions, planCollection } from '../../jobs/reading/planning.ts';
import { runJob, type RunOptions } from '../../jobs/runner.ts';
import { PageLoader } from '../../jobs/source/loader.ts';
import { type Command, Exit, positiveInteger, readArguments, UsageError } from '../command.ts';
import { WriteError } from '../file-errors.ts';
import { checkOutput, makeFolder, readInput, readJsonFile } from '../files.ts';
import { withLock } from '../lock.ts';
import { Output, OUTPUT_HELP, OUTPUT_OPTIONS } from '../output/output.ts';
import { describeCounts, ProgressBar } from '../output/progress-bar.ts';
import { RowStream } from '../output/row-stream.ts';
import { report } from '../output/terminal.ts';
import { clock } from '../ports/clock.ts';
import { createDelivery } from '../ports/delivery.ts';
import { NodePages } from '../ports/pages.ts';
import { createJobId } from '../ports/state-file.ts';
import { FolderStorage } from '../ports/storage.ts';
import { parseAddressList } from '../sources/inputs.ts';

const OPTIONS = {
  ...OUTPUT_OPTIONS,
  render: { type: 'boolean' },
  wrapper: { type: 'string' },
  details: { type: 'boolean' },
  'details-link': { type: 'string' },
  'details-wrapper': { type: 'string' },
  'max-pages': { type: 'string' },
  'max-rows': { type: 'string' },
  delay: { type: 'string' },
  state: { type: 'string' },
  allow: { type: 'string', multiple: true },
  'ignore-robots': { type: 'boolean' },
} as const;

/** Windows sends SIGHUP when its console is closed, and SIGBREAK for Ctrl+Break. */
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK'];

type CollectFlags = ReturnType<typeof readArguments<typeof OPTIONS>>['values'];

export const collect: Command = {
  summary: "get every page of a listing, and each record's own page",
  help: `Collects a listing from page to page, and prints its records in order as they arrive.

Usage: gleaner collect URL... [options]

With - for a URL, the addresses are read from standard input, one a line. They may also be pages of one record each.

  --wrapper FILE    read the pages with this wrapper instead of the first page's main list
  --details         add the fields of each record's own page
  --details-link FIELD     the link that leads there, if not the first
  --details-wrapper FILE   read those pages with this wrapper
  --max-pages N     stop after N pages of the listing
  --max-rows N      stop after N records
  --delay MS        the pause between two requests to a host; ${DEFAULT_DELAY_MS} by default
  --state DIR       keep the run there. The same command then retries what failed, prints the rows so far, and goes on
  --render          use the installed Chromium, Chrome or Edge, which can also click and scroll
  --allow HOST      a further site that links may lead to; may be repeated
  --ignore-robots   do not obey robots.txt
${OUTPUT_HELP}
  --json            print {"page": URL, "data": {…}} for each record instead

Example:
  gleaner collect https://example.com/products --details --state run -o products.xlsx`,

  async run(args) {
    const { values, positionals } = readArguments(args, OPTIONS);
    const [output, options] = [new Output(values), await readOptions(values, positionals)];
    await checkOutput(values.output, [values.wrapper, values['details-wrapper']]);
    const stop = new AbortController();
    for (const name of STOP_SIGNALS) process.once(name, () => stop.abort(new InputError('Stopped.')));
    const { signal } = stop;
    const renders = Boolean(values.render);
    const listNames = (wrapper: Wrapper | undefined): unknown =>
      wrapper && listValueNodes(wrapper.fields).map(({ path }) => path);
    const { urls, wrapper, details } = options;
    const id = createJobId(urls[0], [
      urls,
      listNames(wrapper),
      details && [details.link, listNames(details.wrapper)],
      renders,
    ]);

    const collectInto = async (storage: FolderStorage): Promise<Exit> => {
      const pages = new NodePages({ renders, obeysRobots: !values['ignore-robots'], signal });
      const ports = { clock, pages, storage, delivery: createDelivery() };
      const loader = new PageLoader(ports, signal);
      try {
        const stored = (await storage.open(id))?.job;
        const job = stored
          ? resume(stored, options)
          : createCollection(id, '', await planCollection(options, loader, report), clock.now());
        if (!isCollection(job)) throw new InputError(`${id}.json is not the state of a collection.`);
        await storage.put(job);
        return await runAndPrint(job, ports, { loader, signal }, output, values.state !== undefined);
      } catch (error) {
        throw signal.aborted && !(error instanceof WriteError) ? signal.reason : error;
      } finally {
        await loader.close();
        await Promise.all([pages.close(), storage.close()]);
      }
    };
    const folder = values.state;
    if (folder === undefined) return collectInto(new FolderStorage(undefined));
    await makeFolder(folder);
    const collectLocked = (lost: AbortSignal): Promise<Exit> => {
      lost.addEventListener('abort', () => stop.abort(lost.reason));
      return collectInto(new FolderStorage(folder, lost));
    };
    return withLock(join(folder, `${id}.jsonl`), collectLocked, { signal });
  },
};

/** Limits and sites may change between two sittings. */
function resume(job: Job, { limits, sites }: CollectOptions): Job {
  if (!job.run?.progress.next && job.run?.progress.problems === 0)
    report('This run has reached its end before. For fresh data, give another --state folder.');
  const source = { ...job.source, sites: [...new Set([...job.source.sites, ...sites])] };
  return continueRun({ ...job, limits, source }, true, clock.now());
}

/** Rows go to the output, and progress and problems to the terminal. */
async function runAndPrint(
  job: Collection,
  ports: Ports,
  options: RunOptions,
  output: Output,
  isKept: boolean,
): Promise<Exit> {
  const rows = new RowStream(output, job.reading);
  const bar = new ProgressBar(process.stderr.isTTY, clock);
  let { progress } = job.run;
  let lastComplaint = '';
  const onBatch = async (batch: Batch): Promise<void> => {
    const complaint = batch.problem && `${batch.failed ?? batch.source}: ${batch.problem}`;
    if (complaint || (process.stdout.isTTY && !output.path)) bar.clear();
    // With details, each row of a doubtful page is a batch of its own.
    if (complaint && complaint !== lastComplaint) report((lastComplaint = complaint));
    await rows.add(batch);
  };
  try {
    const result = await runJob(job, ports, {
      ...options,
      onBatch,
      onProgress: (latest) => bar.draw(job, (progress = latest)),
    });
    bar.clear();
    const { error } = result ?? {};
    const interruption = result
      ? error && [error.url, error.message].filter(Boolean).join(': ')
      : messageOf(options.signal?.reason);
    const { note, problems, next, missingPages } = progress;
    const aside = await rows.finish(interruption !== undefined || missingPages > 0);
    if (interruption) report(`${interruption}${isKept ? ' The same command goes on from there.' : ''}`);
    if (note) report(note.code === 'needs-browser' ? `${note.message} Add --render.` : note.message);
    if (aside) report(`${output.path} is left as it was. The rows so far are in ${aside}.`);
    if (process.stderr.isTTY)
      report(`${describeCounts(progress)}${next && !interruption ? ', which is the limit' : ''}.`);
    return !interruption && problems === 0 && note?.code !== 'needs-browser' ? Exit.done : Exit.failed;
  } finally {
    bar.clear();
    await rows.close();
  }
}

async function readOptions(values: CollectFlags, given: readonly string[]): Promise<CollectOptions> {
  const addresses =
    given.length === 1 && given[0] === '-' ? parseAddressList(await readInput('-')) : [...given];
  const wrong = addresses.find((address) => !isWebAddress(address));
  if (addresses.length === 0 || wrong !== undefined)
    throw new UsageError(
      wrong === undefined
        ? 'Give an http(s) address to collect from.'
        : `"${wrong}" is not an http(s) address.`,
    );
  const { delay = String(DEFAULT_DELAY_MS), 'details-link': link } = values;
  if (!/^\d{1,9}$/.test(delay))
    throw new UsageError(`--delay is "${delay}", but must be a whole number of milliseconds.`);
  const limit = (flag: 'max-pages' | 'max-rows'): number | undefined =>
    values[flag] === undefined ? undefined : positiveInteger(`--${flag}`, values[flag]);
  const limits = { delayMs: Number(delay), maxPages: limit('max-pages'), maxRows: limit('max-rows') };
  const sites = (values.allow ?? []).map((host) => {
    const url = isWebAddress(host) ? host : `http://${host}`;
    if (!isWebAddress(url)) throw new UsageError(`--allow is "${host}", which is not a host.`);
    return siteOfUrl(url);
  });
  const read = (path: string | undefined): Promise<Wrapper> | undefined =>
    path === undefined ? undefined : readJsonFile(path, wrapperFromJson);
  const details = { link, wrapper: await read(values['details-wrapper']) };
  return {
    urls: addresses,
    limits,
    sites,
    wrapper: await read(values.wrapper),
    details: values.details || link || details.wrapper ? details : undefined,
  };
}
