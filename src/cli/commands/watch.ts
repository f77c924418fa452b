import { mkdir } from 'node:fs/promises';
import { InputError, messageOf } from '../../core/errors.ts';
import { toJson } from '../../core/export/formats.ts';
import { isWebAddress } from '../../core/page/addresses.ts';
import { check, nextBaselines, type Outcome, type Step, type Terms } from '../../core/watching/check.ts';
import { CONDITION_FORMS, parseCondition, type Condition } from '../../core/watching/conditions.ts';
import { storedSubject, subjectOf } from '../../core/watching/stored-subject.ts';
import { kindOfWebhook, requestFor, WEBHOOK_KINDS, type WebhookKind } from '../../core/watching/webhooks.ts';
import { wrapperFromJson } from '../../core/wrappers/file.ts';
import { fetchOutcome, outcomeOfError } from '../../network/outcome.ts';
import { post } from '../../network/post.ts';
import { Exit, readArguments, UsageError, type Command } from '../command.ts';
import { readJsonFile } from '../files.ts';
import { changeAsJson } from '../output/changes.ts';
import { plain, report } from '../output/terminal.ts';
import { HEADERS, PageLoader } from '../sources/loader.ts';
import { withLock } from '../watching/lock.ts';
import { pack, readState, shortHash, statePath, writeState, type WatchFile } from '../watching/state-file.ts';

const OPTIONS = {
  state: { type: 'string' },
  json: { type: 'boolean' },
  render: { type: 'boolean' },
  wrapper: { type: 'string' },
  when: { type: 'string', multiple: true },
  webhook: { type: 'string', multiple: true },
} as const;

/** A dead webhook must not make the state grow for ever. */
const MAX_OUTBOX = 100;

/** As in the extension: a watch that obeyed a longer wait would be dead. */
const MAX_WAIT_MS = 24 * 3_600_000;

interface Webhook {
  url: string;
  kind: WebhookKind;
}

export const watch: Command = {
  summary: 'check a page once, and say if it changed since the last check',
  help: `Checks a page once, and says what changed since the last check. Run it from cron.

Usage: gleaner watch URL --state DIR [options]

The first check never alerts. With nothing to tell, nothing is printed.

  --state DIR       where the baseline and history are kept; several watches may share it
  --wrapper FILE    watch this wrapper's records instead of the whole page; repairs are kept in DIR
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
    const path = statePath(values.state, url, [
      conditions,
      wrapper?.fields.map(({ name }) => name),
      Boolean(values.render),
    ]);
    await mkdir(values.state, { recursive: true }).catch((error: unknown) => {
      throw new InputError(`${values.state} cannot be made: ${messageOf(error)}.`);
    });
    return withLock(`${path}.lock`, async () => {
      const { step, file } = await checkOnce(terms, path, Boolean(values.render), webhooks);
      print(url, step, Boolean(values.json));
      const isDelivered = await deliver(path, file, webhooks);
      return step.state.status === 'ok' && isDelivered ? Exit.done : Exit.failed;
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

async function render(url: string): Promise<Outcome> {
  const loader = new PageLoader({ render: true });
  return loader
    .load(url)
    .then(({ page }): Outcome => ({ page, validators: {} }), outcomeOfError)
    .finally(() => loader.close());
}

async function checkOnce(
  terms: Terms,
  path: string,
  renders: boolean,
  webhooks: readonly Webhook[],
): Promise<{ step: Step; file: WatchFile }> {
  const { url } = terms;
  const { file: old, pages } = await readState(path, url);
  if (Date.now() < old.notBefore) return { step: { state: old.state, events: [], changes: [] }, file: old };
  const outcome = renders ? await render(url) : await fetchOutcome(url, old.state.validators, HEADERS);
  const now = Date.now();
  // A wrapper file that the user has changed replaces whatever the watch made of the old one.
  const origin = shortHash(storedSubject(terms.subject));
  const subject = old.kept?.origin === origin ? subjectOf(old.kept) : terms.subject;
  const step = check({ ...terms, subject }, old.state, pages, outcome, now);
  const title = (step.baseline?.page ?? pages.at(-1))?.title || new URL(url).host;
  const messages = step.events.map(({ number, ...event }) => ({
    ...event,
    id: `${shortHash([path, step.state.checkedAt])}-${number}`,
    title,
    url,
    at: now,
  }));
  const file = {
    url,
    state: step.state,
    kept: step.subject ? { origin, subject: storedSubject(step.subject) } : old.kept,
    notBefore:
      'trouble' in outcome && outcome.retryAfterMs ? now + Math.min(outcome.retryAfterMs, MAX_WAIT_MS) : 0,
    outbox: [
      ...old.outbox,
      ...messages.flatMap((message) =>
        webhooks.map((webhook) => ({ webhook: shortHash(webhook.url), message })),
      ),
    ].slice(-MAX_OUTBOX),
    baselines: step.baseline
      ? nextBaselines(old.baselines, pack(step.baseline.page), step.baseline.isNews)
      : old.baselines,
  };
  await writeState(path, file);
  return { step, file };
}

/** In order. What does not arrive stays in the outbox for the next run. */
async function deliver(path: string, file: WatchFile, webhooks: readonly Webhook[]): Promise<boolean> {
  let { outbox } = file;
  let isAllSent = true;
  for (const { kind, url } of webhooks) {
    for (const waiting of outbox.filter(({ webhook }) => webhook === shortHash(url))) {
      const failure = await post(requestFor(kind, url, waiting.message));
      if (failure) {
        report(`${failure.error} The next run will try again.`);
        isAllSent = false;
        break;
      }
      outbox = outbox.filter((each) => each !== waiting);
      await writeState(path, { ...file, outbox });
    }
  }
  return isAllSent;
}

function print(url: string, { state, events, changes, records }: Step, asJson: boolean): void {
  const [alert, notice] = (['alert', 'notice'] as const).map((kind) =>
    events.find((event) => event.kind === kind),
  );
  if (!asJson) {
    for (const { headline, details } of events)
      console.log([`${headline} · ${url}`, ...details.map((detail) => `  ${detail}`)].map(plain).join('\n'));
    // Cron mails whatever is printed, so a failure is repeated only for someone who is watching.
    if (state.status !== 'ok' && !notice && process.stderr.isTTY) report(`${url}: ${state.reason}`);
    return;
  }
  const lastWorked = state.succeededAt === undefined ? undefined : new Date(state.succeededAt).toISOString();
  console.log(
    toJson({
      page: url,
      state: state.status,
      alert: alert !== undefined,
      summary: alert?.headline,
      details: alert?.details,
      changes: changes.map(changeAsJson),
      records,
      notice: notice?.headline,
      reason: state.reason || undefined,
      lastWorked,
    }),
  );
}
