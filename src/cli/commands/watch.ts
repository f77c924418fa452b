import { messageOf } from '../../core/errors.ts';
import { isWebAddress } from '../../core/page/addresses.ts';
import type { Terms } from '../../jobs/watching/check.ts';
import { type Condition, CONDITION_FORMS, parseCondition } from '../../jobs/watching/conditions.ts';
import { MAX_WATCHED_PAGES } from '../../jobs/watching/schedule.ts';
import { kindOfWebhook, WEBHOOK_KINDS } from '../../jobs/watching/webhooks.ts';
import { wrapperFromJson } from '../../core/wrappers/file.ts';
import { type Command, Exit, positiveInteger, readArguments, UsageError } from '../command.ts';
import { makeFolder, readJsonFile } from '../files.ts';
import { withLock } from '../lock.ts';
import { writeStdout } from '../stdout.ts';
import { report } from '../output/terminal.ts';
import { checkOnce } from '../watching/check-once.ts';
import { type Finding, formatAsJson, formatAsText } from '../watching/findings.ts';
import { deliver, type Webhook } from '../watching/outbox.ts';
import { statePath, type WatchFile, writeState } from '../watching/state-file.ts';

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
      (values.when ?? []).map(conditionOf),
      (values.webhook ?? []).map(webhookOf),
    ];
    const wrapper =
      values.wrapper === undefined ? undefined : await readJsonFile(values.wrapper, wrapperFromJson);
    const terms: Terms = {
      url,
      conditions,
      subject: wrapper ? { kind: 'records', wrapper } : { kind: 'page' },
    };
    const pages = positiveInteger('--max-pages', values['max-pages'] ?? '1');
    if (pages > MAX_WATCHED_PAGES)
      throw new UsageError(
        `A watch covers at most ${MAX_WATCHED_PAGES} pages. "gleaner collect" takes more.`,
      );
    const reach = { renders: Boolean(values.render), pages, wantsDetails: Boolean(values.details) };
    const path = statePath(values.state, url, [
      conditions,
      wrapper?.fields.map(({ name }) => name),
      reach.renders,
      pages,
    ]);
    await makeFolder(values.state);
    return withLock(path, async (lost) => {
      const checked = await checkOnce(terms, path, reach, webhooks);
      let { file } = checked;
      const save = (change: Partial<WatchFile>): Promise<void> => {
        lost.throwIfAborted();
        return writeState(path, (file = { ...file, ...change }));
      };
      // News is saved before it is told, and struck off only afterwards, so that none is lost.
      await save({});
      const isPrinted = await print(file, checked.findings, Boolean(values.json));
      if (isPrinted && file.unprinted?.length) await save({ unprinted: [] });
      const isDelivered = await deliver(file, webhooks, save);
      return file.state.status === 'ok' && isPrinted && isDelivered ? Exit.done : Exit.failed;
    });
  },
};

function conditionOf(text: string): Condition {
  try {
    return parseCondition(text);
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

function webhookOf(written: string): Webhook {
  const kind = WEBHOOK_KINDS.find((each) => written.startsWith(`${each}+`));
  const url = kind ? written.slice(kind.length + 1) : written;
  if (!isWebAddress(url)) throw new UsageError('A --webhook must be an http(s) address.');
  return { url, kind: kind ?? kindOfWebhook(url) };
}

/** Returns whether standard output took it. A refusal does not stop the run, since the webhooks may still work. */
async function print(
  { url, state }: WatchFile,
  findings: readonly Finding[],
  asJson: boolean,
): Promise<boolean> {
  const events = findings.flatMap((finding) => finding.events);
  // Cron mails whatever is printed, so a failure is repeated only for someone who is watching.
  if (
    !asJson &&
    state.status !== 'ok' &&
    !events.some(({ kind }) => kind === 'notice') &&
    process.stderr.isTTY
  )
    report(`${url}: ${state.reason}`);
  const text = asJson ? formatAsJson(url, state, findings) : formatAsText(url, findings);
  try {
    if (text) await writeStdout(text);
    return true;
  } catch (error) {
    report(`${messageOf(error)}${events.length > 0 ? ' The next run will print the news.' : ''}`);
    return false;
  }
}
