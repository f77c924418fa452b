import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isWebAddress } from '../../../core/page/addresses.ts';
import {
  kindOfWebhook,
  requestFor,
  WEBHOOK_KINDS,
  type WebhookKind,
} from '../../../core/watching/webhooks.ts';
import { post } from '../../../network/post.ts';
import { listWebhooks, writeWebhook, type Webhook } from '../../store/watches.ts';
import { t } from '../../text.ts';
import { IconButton } from '../components/buttons.tsx';
import { toast, toastFailure } from '../components/toasts.tsx';
import { useLoaded } from '../use-loaded.ts';
import { allow } from '../watch/requests.ts';

const NAMES: Record<WebhookKind, string> = { json: 'JSON', slack: 'Slack', discord: 'Discord', ntfy: 'ntfy' };

/** Asks first, while the click still counts. */
async function requirePermission(url: string): Promise<void> {
  if (!(await allow([url])))
    throw new Error(t('Gleaner has no permission for {site}.', { site: new URL(url).hostname }));
}

async function sendTest({ kind, url }: Webhook): Promise<void> {
  await requirePermission(url);
  const failure = await post(
    requestFor(kind, url, {
      id: crypto.randomUUID(),
      kind: 'notice',
      title: 'Gleaner',
      url: 'https://example.com/',
      at: Date.now(),
      headline: t('A test'),
      details: [t('Alerts will arrive like this.')],
    }),
  );
  toast(failure?.error ?? t('The test arrived'), { isFailure: failure !== undefined });
}

export function WebhookSettings(): JSX.Element {
  const [changes, setChanges] = useState(0);
  const [url, setUrl] = useState('');
  const webhooks = useLoaded(listWebhooks, [changes], []);
  const write = (id: string, webhook?: Webhook): Promise<void> =>
    writeWebhook(id, webhook).then(() => setChanges((count) => count + 1));
  const add = async (): Promise<void> => {
    await requirePermission(url);
    const id = crypto.randomUUID();
    await write(id, { id, url, kind: kindOfWebhook(url) });
    setUrl('');
  };
  return (
    <section class="framed padded">
      <h3>{t('Webhooks')}</h3>
      <p class="count">{t('Every alert is also sent to these. It holds text from the watched page.')}</p>
      {webhooks?.map((webhook) => (
        <div class="row" key={webhook.id}>
          <code class="grows">{new URL(webhook.url).host}/…</code>
          <select
            class="text-input"
            aria-label={t('Kind of message')}
            value={webhook.kind}
            onChange={({ currentTarget }) =>
              void write(webhook.id, { ...webhook, kind: WEBHOOK_KINDS[currentTarget.selectedIndex] }).catch(
                toastFailure,
              )
            }
          >
            {WEBHOOK_KINDS.map((kind) => (
              <option key={kind} value={kind}>
                {NAMES[kind]}
              </option>
            ))}
          </select>
          <button onClick={() => void sendTest(webhook).catch(toastFailure)}>{t('Send a test')}</button>
          <IconButton
            icon="trash"
            label={t('Remove this webhook')}
            onClick={() => void write(webhook.id).catch(toastFailure)}
          />
        </div>
      ))}
      <div class="row">
        <input
          type="url"
          class="text-input grows"
          value={url}
          aria-label={t('Address of a webhook')}
          placeholder="https://…"
          onInput={({ currentTarget }) => setUrl(currentTarget.value.trim())}
        />
        <button disabled={!isWebAddress(url)} onClick={() => void add().catch(toastFailure)}>
          {t('Add webhook')}
        </button>
      </div>
    </section>
  );
}
