import type { JSX } from 'preact';
import { linkTo } from '../../dashboard-links.ts';
import { type Collection, collections, findBetterRun } from '../../store/collections.ts';
import { counted, t, formatTime } from '../../text.ts';
import { act } from '../collect/requests.ts';
import { countsText, RunBadge } from '../collect/run-status.tsx';
import { ConfirmButton } from '../components/buttons.tsx';
import { Icon } from '../components/icon.tsx';
import { Notice } from '../components/notice.tsx';
import { useLoaded } from '../hooks/use-loaded.ts';
import { navigate } from './route.ts';

export function CollectionList(): JSX.Element {
  const all = useLoaded(() => collections.list(), [], { follows: ['collections'] })?.toSorted(
    (a, b) => b.startedAt - a.startedAt,
  );
  return (
    <>
      <div class="heading">
        <h2>{t('Collections')}</h2>
        <button onClick={() => navigate('collections', 'new')}>
          <Icon name="add" />
          {t('From a list of addresses')}
        </button>
      </div>
      {all?.length === 0 && (
        <Notice
          icon="pages"
          title={t('Nothing collected yet')}
          text={t("Click Gleaner's toolbar button on a listing, and choose Collect all pages.")}
        />
      )}
      <ul class="cards">
        {all?.map((collection) => (
          <li key={collection.id}>
            <div class="card-text">
              <a href={linkTo('collections', collection.id)}>
                <bdi>{collection.title}</bdi>
              </a>
              <p class="count">
                {[
                  countsText(collection.progress),
                  formatTime(collection.startedAt),
                  ...keptText(collection),
                  collection.url,
                ].join(' · ')}
              </p>
            </div>
            <RunBadge collection={collection} />
            <ConfirmButton
              quiet
              label={t('Delete')}
              warning={t('Delete its rows for good')}
              onConfirm={() => act(collection.id, 'delete')}
            />
          </li>
        ))}
      </ul>
    </>
  );
}

function keptText(collection: Collection): string[] {
  const better = findBetterRun(collection);
  return better
    ? [
        counted(better.rows, '1 row kept from {time}', '{count} rows kept from {time}', {
          time: formatTime(better.startedAt),
        }),
      ]
    : [];
}
