import type { JSX } from 'preact';
import { findBetterRun } from '../../../jobs/model/actions.ts';
import { type Collection, isCollection } from '../../../jobs/model/job.ts';
import { linkTo } from '../../dashboard-links.ts';
import { jobs } from '../../store/jobs.ts';
import { counted, formatTime, t } from '../../text.ts';
import { formatCounts } from '../collect/run-status.tsx';
import { ConfirmButton } from '../components/buttons.tsx';
import { Icon } from '../components/icon.tsx';
import { Notice } from '../components/notice.tsx';
import { useLoaded } from '../hooks/use-loaded.ts';
import { actOn } from '../watch/requests.ts';
import { describeSettings } from '../watch/settings-editor.tsx';
import { StatusBadge } from '../watch/status.tsx';
import { navigate } from './route.ts';

export function CollectionList(): JSX.Element {
  const load = async (): Promise<Collection[]> =>
    (await jobs.list()).filter(isCollection).toSorted((a, b) => b.run.startedAt - a.run.startedAt);
  const all = useLoaded(load, [], { follows: ['jobs'] });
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
            <StatusBadge job={collection} />
            <div class="card-text">
              <a href={linkTo('collections', collection.id)}>
                <bdi>{collection.name}</bdi>
              </a>{' '}
              {collection.schedule && <span class="count">{describeSettings(collection)}</span>}
              <p class="count">
                {[
                  formatCounts(collection.run.progress),
                  formatTime(collection.run.startedAt),
                  ...keptText(collection),
                  collection.source.urls[0],
                ].join(' · ')}
              </p>
            </div>
            <ConfirmButton
              quiet
              label={t('Delete')}
              warning={t('Delete its rows for good')}
              onConfirm={() => actOn([collection], 'delete')}
            />
          </li>
        ))}
      </ul>
    </>
  );
}

function keptText(collection: Collection): string[] {
  const better = findBetterRun(collection.run);
  return better
    ? [
        counted(better.rows, '1 row kept from {time}', '{count} rows kept from {time}', {
          time: formatTime(better.startedAt),
        }),
      ]
    : [];
}
