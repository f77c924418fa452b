import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { askWorker } from '../../ask-worker.ts';
import type { RequestOf } from '../../messages.ts';
import { type Alert, listAlerts, watchNews } from '../../store/watches.ts';
import { t, timeOf } from '../../text.ts';
import { IconButton } from '../components/buttons.tsx';
import { Notice } from '../components/notice.tsx';
import { toastFailure } from '../components/toasts.tsx';
import { useLoaded } from '../use-loaded.ts';
import { useNews } from '../use-news.ts';

const PAGE_SIZE = 50;
const MAX_DETAILS = 6;

function act(alerts: readonly Alert[], action: RequestOf<'act-on-alerts'>['action']): void {
  askWorker({ type: 'act-on-alerts', ids: alerts.map(({ id }) => id), action }).catch(toastFailure);
}

export function Inbox(): JSX.Element | null {
  const alerts = useLoaded(listAlerts, [useNews(watchNews)], []);
  const [shown, setShown] = useState(PAGE_SIZE);
  if (!alerts) return null;
  const unread = alerts.filter((alert) => alert.unread);
  return (
    <>
      <div class="heading">
        <h2>{t('Inbox')}</h2>
        <button disabled={unread.length === 0} onClick={() => act(unread, 'read')}>
          {t('Mark all as read')}
        </button>
      </div>
      {alerts.length === 0 && (
        <Notice
          icon="bell"
          title={t('No alerts yet')}
          text={t('When a watched page changes, you will find it here.')}
        />
      )}
      <ul class="cards inbox">
        {alerts.slice(0, shown).map((alert) => (
          <AlertCard key={alert.id} alert={alert} />
        ))}
      </ul>
      {alerts.length > shown && (
        <button onClick={() => setShown(shown + PAGE_SIZE)}>{t('Show older')}</button>
      )}
    </>
  );
}

function AlertCard({ alert }: { alert: Alert }): JSX.Element {
  const { headline, title, at, details, unread, deliveries, due } = alert;
  const failure = deliveries.find(({ error }) => error);
  const lines = (some: readonly string[]): JSX.Element[] =>
    some.map((detail, index) => (
      <div key={index} dir="auto">
        {detail}
      </div>
    ));
  return (
    <li>
      <div class="card-text">
        {unread === 1 && <span class="pill">{t('new')}</span>} <b dir="auto">{headline}</b>
        <p class="count">
          <bdi>{title}</bdi> · {timeOf(at)}
        </p>
        {lines(details.slice(0, MAX_DETAILS))}
        {details.length > MAX_DETAILS && (
          <details>
            <summary class="count">{t('{count} more', { count: details.length - MAX_DETAILS })}</summary>
            {lines(details.slice(MAX_DETAILS))}
          </details>
        )}
        {failure && (
          <div class="fault">
            {failure.error} {due ? t('Next try {time}.', { time: timeOf(due) }) : t('Gleaner has given up.')}{' '}
            <button onClick={() => act([alert], 'retry')}>{t('Try now')}</button>
          </div>
        )}
      </div>
      <IconButton
        icon="external"
        label={t('Open the page with the changes marked')}
        text={t('Open')}
        onClick={() => act([alert], 'open')}
      />
      <IconButton icon="trash" label={t('Delete this alert')} onClick={() => act([alert], 'delete')} />
    </li>
  );
}
