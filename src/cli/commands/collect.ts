import { type Plan, USUAL_DELAY_MS } from '../../jobs/collecting/plan.ts';
import { Halt } from '../../jobs/collecting/web.ts';
import { InputError, messageOf } from '../../core/errors.ts';
import { isWebAddress, siteOfUrl } from '../../core/page/addresses.ts';
import { leavesOf } from '../../core/wrappers/catalog.ts';
import { wrapperFromJson } from '../../core/wrappers/file.ts';
import type { Wrapper } from '../../core/wrappers/wrapper.ts';
import { Journal } from '../collecting/journal.ts';
import { NodeWeb } from '../collecting/node-web.ts';
import { makePlan, type Wishes } from '../collecting/planning.ts';
import { carryOut } from '../collecting/running.ts';
import { type Command, Exit, positiveInteger, readArguments, UsageError } from '../command.ts';
import { makeFolder, readInput, readJsonFile, checkOutput } from '../files.ts';
import { withLock } from '../lock.ts';
import { Output, OUTPUT_HELP, OUTPUT_OPTIONS } from '../output/output.ts';
import { listedIn } from '../sources/inputs.ts';
import { statePath } from '../watching/state-file.ts';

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

type Values = ReturnType<typeof readArguments<typeof OPTIONS>>['values'];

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
  --delay MS        the pause between two requests to a host; ${USUAL_DELAY_MS} by default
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
    const [output, wishes] = [new Output(values), await wishesOf(values, positionals)];
    await checkOutput(values.output, [values.wrapper, values['details-wrapper']]);
    const stop = new AbortController();
    for (const name of STOP_SIGNALS) process.once(name, () => stop.abort(new InputError('Stopped.')));
    const web = new NodeWeb({
      renders: Boolean(values.render),
      obeysRobots: !values['ignore-robots'],
      signal: stop.signal,
    });

    const collectInto = async (journal?: Journal): Promise<Exit> => {
      try {
        const plan = journal?.plan ? resumed(journal.plan, wishes) : await makePlan(wishes, web);
        if (journal && !journal.plan) await journal.begin(plan);
        web.sites = plan.sites;
        return (await carryOut(plan, web, output, journal, stop.signal)) ? Exit.done : Exit.failed;
      } catch (error) {
        throw error instanceof Halt || stop.signal.aborted ? new InputError(messageOf(error)) : error;
      } finally {
        await Promise.all([web.close(), journal?.close()]);
      }
    };
    if (values.state === undefined) return collectInto();
    await makeFolder(values.state);
    const namesIn = (wrapper: Wrapper | undefined): unknown =>
      wrapper && leavesOf(wrapper.fields).map(({ path }) => path);
    const identity = [
      wishes.addresses,
      namesIn(wishes.wrapper),
      wishes.details && [wishes.details.link, namesIn(wishes.details.wrapper)],
      web.tab !== undefined,
    ];
    const path = `${statePath(values.state, wishes.addresses[0], identity)}l`;
    return withLock(
      path,
      async (lost) => {
        lost.addEventListener('abort', () => stop.abort(lost.reason));
        return collectInto(await Journal.open(path));
      },
      { signal: stop.signal },
    );
  },
};

/** Limits and sites may change between two sittings. */
function resumed(plan: Plan, { limits, sites }: Wishes): Plan {
  return { ...plan, limits, sites: [...plan.sites, ...sites] };
}

async function wishesOf(values: Values, given: readonly string[]): Promise<Wishes> {
  const addresses = given.length === 1 && given[0] === '-' ? listedIn(await readInput('-')) : [...given];
  const wrong = addresses.find((address) => !isWebAddress(address));
  if (addresses.length === 0 || wrong !== undefined)
    throw new UsageError(
      wrong === undefined
        ? 'Give an http(s) address to collect from.'
        : `"${wrong}" is not an http(s) address.`,
    );
  const { delay = String(USUAL_DELAY_MS), 'details-link': link } = values;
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
    addresses,
    limits,
    sites,
    wrapper: await read(values.wrapper),
    details: values.details || link || details.wrapper ? details : undefined,
  };
}
