import { join } from 'node:path';
import { messageOf } from '../../core/errors.ts';
import { isWebAddress } from '../../core/page/addresses.ts';
import { wrapperFromJson, wrapperToJson } from '../../core/wrappers/file.ts';
import { Outbox, RETRY_ON_EACH_RUN } from '../../jobs/delivery/outbox.ts';
import { detectWebhookKind } from '../../jobs/delivery/webhooks.ts';
import { forgetPage } from '../../jobs/model/actions.ts';
import { type JobEvent, type Webhook, WEBHOOK_KINDS } from '../../jobs/model/alert.ts';
import { type Condition, CONDITION_FORMS, parseCondition } from '../../jobs/model/conditions.ts';
import type { Job } from '../../jobs/model/job.ts';
import { createWatch, MAX_WATCHED_PAGES } from '../../jobs/model/new-jobs.ts';
import type { JobReading } from '../../jobs/model/reading.ts';
import { runJob } from '../../jobs/runner.ts';
import { type Command, Exit, positiveInteger, readArguments, UsageError } from '../command.ts';
import { makeFolder, readJsonFile } from '../files.ts';
import { withLock } from '../lock.ts';
import { writeStdout } from '../stdout.ts';
import { report } from '../output/terminal.ts';
import { clock } from '../ports/clock.ts';
import { createDelivery, createWebhook } from '../ports/delivery.ts';
import { type Finding, formatAsJson, formatAsText, toFinding } from '../ports/findings.ts';
import { NodePages } from '../ports/pages.ts';
import { createJobId, shortHash } from '../ports/state-file.ts';
import { FolderStorage } from '../ports/storage.ts';

const OPTIONS = {
  state: { type: 'string' },
  json: { type: 'boolean' },
  render: { type: 'boolean' },
  wrapper: { type: 'string' },
  'max-pages': { type: 'string' },
  details: { type: 'boolean' },
  when: { type: 'string', multiple: true },
  webhook: { type: 'string', multiple: true },
} as const;

export const watch: Command = {
  summary: 'check a page once, and say if it changed since the last check',
  help: `Checks a page once, and says what changed since the last check. Run it from cron.

Usage: gleaner watch URL --state DIR [options]

The first check never alerts. With nothing to tell, nothing is printed.

  --state DIR       where the baseline and history are kept; several watches may share it
  --wrapper FILE    watch this wrapper's records instead of the whole page; repairs are kept in DIR
  --max-pages N     watch the records of the listing's first N pages, up to ${MAX_WATCHED_PAGES}
  --details         also read the own page of each new record
  --when CONDITION  alert only when this becomes true; if repeated, when all are:
                    ${CONDITION_FORMS.replace(/(TEXT|WORD\]), (?=\[)/g, '$1,\n                    ')}
  --webhook URL     also send it there; may be repeated. Slack, Discord and ntfy are known by their
                    address, or by a prefix as in ntfy+https://…; anything else gets JSON
  --render          load the page in the installed Chromium, Chrome or Edge
  --json            always print one JSON object

Example:
  gleaner watch https://example.com/hearings --state ~/.gleaner --when new --when "mentions dredging"`,

  async run(args) {
    const { values, positionals } = readArguments(args, OPTIONS);
    const [url] = positionals;
    if (positionals.length !== 1 || !isWebAddress(url))
      throw new UsageError('Give one http(s) address to watch.');
    if (!values.state) throw new UsageError('Give --state DIR, the folder in which to keep the baseline.');
    const [conditions, webhooks] = [
      (values.when ?? []).map(readCondition),
      (values.webhook ?? []).map(readWebhook),
    ];
    const wrapper =
      values.wrapper === undefined ? undefined : await readJsonFile(values.wrapper, wrapperFromJson);
    const pages = positiveInteger('--max-pages', values['max-pages'] ?? '1');
    if (pages > MAX_WATCHED_PAGES)
      throw new UsageError(
        `A watch covers at most ${MAX_WATCHED_PAGES} pages. "gleaner collect" takes more.`,
      );
    const renders = Boolean(values.render);
    const id = createJobId(url, [conditions, wrapper?.fields.map(({ name }) => name), renders, pages]);
    const readsNewDetails = Boolean(values.details);
    const reading: JobReading = wrapper
      ? { kind: 'records', wrapper, readsNewDetails }
      : { kind: 'page', readsNewDetails };
    const job = createWatch({
      id,
      name: '',
      url,
      pages,
      reading,
      conditions,
      loadBy: renders ? 'tab' : 'fetch',
    });
    const folder = values.state;
    await makeFolder(folder);
    return withLock(join(folder, `${id}.json`), async (lost) => {
      const storage = new FolderStorage(folder, lost);
      await restoreState(job, storage, webhooks);
      return checkAndTell(id, storage, { renders, webhooks, asJson: Boolean(values.json) });
    });
  },
};

/** The flags say what the job is, and its file what it has learned. */
async function restoreState(job: Job, storage: FolderStorage, webhooks: readonly Webhook[]): Promise<void> {
  const { reading } = job;
  const origin = shortHash({
    kind: reading.kind,
    wrapper: reading.kind === 'page' ? undefined : wrapperToJson(reading.wrapper),
  });
  const stored = await storage.open(job.id);
  const state = stored?.job.state ?? job.state;
  // A wrapper file that the user has changed replaces whatever the watch made of the old one.
  const kept =
    stored?.origin === origin
      ? { ...stored.job.reading, readsNewDetails: reading.readsNewDetails }
      : undefined;
  await storage.put({ ...job, reading: kept ?? reading, state: kept ? state : forgetPage(state) }, origin);
  // The first release knew a webhook by the hash of its whole address, with any password.
  const findId = (old: string): string => webhooks.find(({ url }) => shortHash(url) === old)?.id ?? old;
  const misnamed = (stored?.alerts ?? []).filter(({ deliveries }) =>
    deliveries.some(({ webhook }) => findId(webhook) !== webhook),
  );
  await storage.updateAlerts(
    misnamed.map(({ id }) => id),
    ({ deliveries }) => ({
      deliveries: deliveries.map((each) => ({ ...each, webhook: findId(each.webhook) })),
    }),
  );
}

async function checkAndTell(
  id: string,
  storage: FolderStorage,
  { renders, webhooks, asJson }: { renders: boolean; webhooks: readonly Webhook[]; asJson: boolean },
): Promise<Exit> {
  const pages = new NodePages({ renders, waitsForNetwork: true });
  let isPrinted = false;
  const ports = { clock, pages, storage, delivery: createDelivery(webhooks, async () => isPrinted) };
  const [before] = await storage.readJobs([id]);
  const { job = before, comparison } = (await runJob(before, ports).finally(() => pages.close())) ?? {};
  const alerts = (await storage.listUnsentAlerts()).filter(({ isNotified }) => !isNotified);
  // A check that gave no alert still has changes to show, which no stored alert carries.
  const quiet = comparison && job.state.events === before.state.events ? [toFinding(comparison)] : [];
  isPrinted = await print(job, alerts, [...storage.listFindings(alerts), ...quiet], asJson);
  await new Outbox(ports, RETRY_ON_EACH_RUN, (error) => Promise.reject(error)).flush();
  const unsent = (await storage.listUnsentAlerts()).flatMap(({ deliveries }) => deliveries);
  const failed = webhooks.flatMap((webhook) => unsent.find((each) => each.webhook === webhook.id) ?? []);
  for (const { error, heldAt, due = 0 } of failed)
    report(
      `${error} ${heldAt === undefined ? 'The next run' : `A run after ${new Date(due).toISOString()}`} will try again.`,
    );
  return job.state.status === 'ok' && isPrinted && failed.length === 0 ? Exit.done : Exit.failed;
}

function readCondition(text: string): Condition {
  try {
    return parseCondition(text);
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

function readWebhook(written: string): Webhook {
  const kind = WEBHOOK_KINDS.find((each) => written.startsWith(`${each}+`));
  const url = kind ? written.slice(kind.length + 1) : written;
  if (!isWebAddress(url)) throw new UsageError('A --webhook must be an http(s) address.');
  return createWebhook(url, kind ?? detectWebhookKind(url));
}

/** Returns whether standard output took it. A refusal does not stop the run, since the webhooks may still work. */
async function print(
  { source, state }: Job,
  events: readonly JobEvent[],
  findings: readonly Finding[],
  asJson: boolean,
): Promise<boolean> {
  const [url] = source.urls;
  // Cron mails whatever is printed, so a failure is repeated only for someone who is watching.
  if (
    !asJson &&
    state.status !== 'ok' &&
    !events.some(({ kind }) => kind === 'notice') &&
    process.stderr.isTTY
  )
    report(`${url}: ${state.reason}`);
  const text = asJson ? formatAsJson(url, state, events, findings) : formatAsText(url, events);
  try {
    if (text) await writeStdout(text);
    return true;
  } catch (error) {
    report(`${messageOf(error)}${events.length > 0 ? ' The next run will print the news.' : ''}`);
    return false;
  }
}
