import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { askBackground } from '../../ask-background.ts';
import type { RequestOf } from '../../messages.ts';
import { alerts as inbox, groupNotices, type InboxAlert } from '../../store/alerts.ts';
import { counted, t, formatTime } from '../../text.ts';
import { IconButton } from '../components/buttons.tsx';
import { Notice } from '../components/notice.tsx';
import { toast, toastFailure } from '../components/toasts.tsx';
import { useLoaded } from '../hooks/use-loaded.ts';
import { navigate } from './route.ts';

const PAGE_SIZE = 50;
const MAX_DETAILS = 6;

function act(alerts: readonly InboxAlert[], action: RequestOf<'act-on-alerts'>['action']): void {
  askBackground({ type: 'act-on-alerts', ids: alerts.map(({ id }) => id), action }).catch(toastFailure);
}

async function remove(alerts: readonly InboxAlert[]): Promise<void> {
  const countAfresh = (): Promise<void> => askBackground({ type: 'reconcile' });
  const restorers = await Promise.all(alerts.map(({ id }) => inbox.remove(id)));
  toast(t('Deleted'), { undo: () => Promise.all(restorers.map((restore) => restore())).then(countAfresh) });
  await countAfresh();
}

export function Inbox(): JSX.Element | null {
  const alerts = useLoaded(() => inbox.list(), [], { follows: ['alerts'] });
  const [shown, setShown] = useState(PAGE_SIZE);
  if (!alerts) return null;
  const entries = groupNotices(alerts);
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
        {entries.slice(0, shown).map((entry) => (
          <AlertCard key={entry[0].id} entry={entry} />
        ))}
      </ul>
      {entries.length > shown && (
        <button onClick={() => setShown(shown + PAGE_SIZE)}>{t('Show older')}</button>
      )}
    </>
  );
}

/** An entry is one alert, or the like notices of several watches. */
function AlertCard({ entry }: { entry: readonly InboxAlert[] }): JSX.Element {
  const [alert] = entry;
  const { headline, at } = alert;
  const isSingle = entry.length === 1;
  const title = isSingle
    ? alert.title
    : counted(new Set(entry.map(({ job }) => job)).size, '1 watch', '{count} watches');
  const details = isSingle ? alert.details : entry.map((each) => `${each.title}: ${each.details.join(' ')}`);
  const failure = entry.flatMap(({ deliveries }) => deliveries).find(({ error }) => error);
  const due = failure?.due;
  const open = (): void => {
    const isAboutOne = isSingle && alert.job !== '';
    act(entry, isAboutOne ? 'open' : 'read');
    if (!isAboutOne) navigate('watches');
  };
  const destination =
    !isSingle || !alert.job
      ? t('Open the watches')
      : alert.kind === 'result'
        ? t('Open the collection')
        : alert.marks.length > 0
          ? t('Open the page with the changes marked')
          : t('Open what it is about');
  const lines = (some: readonly string[]): JSX.Element[] =>
    some.map((detail, index) => (
      <div key={index} dir="auto">
        {detail}
      </div>
    ));
  return (
    <li>
      <div class="card-text">
        {entry.some(({ unread }) => unread) && <span class="pill">{t('new')}</span>}{' '}
        <b dir="auto">{headline}</b>
        <p class="count">
          <bdi>{title}</bdi> · {formatTime(at)}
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
            {failure.error}{' '}
            {due ? t('Next try {time}.', { time: formatTime(due) }) : t('Gleaner has given up.')}{' '}
            <button onClick={() => act(entry, 'retry')}>{t('Try now')}</button>
          </div>
        )}
      </div>
      <IconButton icon="external" label={destination} text={t('Open')} onClick={open} />
      <IconButton
        icon="trash"
        label={t('Delete this alert')}
        onClick={() => void remove(entry).catch(toastFailure)}
      />
    </li>
  );
}
