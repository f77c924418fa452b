// The table that a watch found at its last good check.
import type { JSX } from 'preact';
import { linkTo } from '../../dashboard-links.ts';
import { counted, t } from '../../text.ts';
import { useJob } from '../collect/use-job.ts';
import { Icon } from '../components/icon.tsx';
import { Notice } from '../components/notice.tsx';
import { useLoaded } from '../hooks/use-loaded.ts';
import { actOn } from '../watch/requests.ts';
import { StatusBadge, StatusFaults, StatusTimes } from '../watch/status.tsx';
import { inWorker } from '../worker/client.ts';
import { Rows } from './rows.tsx';

export function WatchTable({ id }: { id: string }): JSX.Element | null {
  const job = useJob(id);
  const loaded = useLoaded(async () => ({ table: await inWorker('readWatchedTable', id) }), [id], {
    follows: ['baselines'],
  });
  if (job === null) return <Notice icon="bell" title={t('There is no such watch')} />;
  if (!job) return null;
  const name = job.name || job.source.urls[0];
  return (
    <>
      <div class="heading">
        <h2>
          <a href={linkTo('watches')}>{t('Watches')}</a> › <bdi>{name}</bdi>
        </h2>
        <button onClick={() => actOn([job], 'run')}>
          <Icon name="refresh" />
          {t('Check now')}
        </button>
      </div>
      <div class="framed">
        <div class="run">
          <div class="row">
            <StatusBadge job={job} />
            {loaded?.table && <span>{counted(loaded.table.rowCount, '1 row', '{count} rows')}</span>}
            <StatusTimes job={job} />
          </div>
          <StatusFaults job={job} />
        </div>
      </div>
      {loaded?.table ? (
        <Rows table={loaded.table} name={name} />
      ) : !loaded ? (
        <Notice icon="working" title={t('Reading the page…')} />
      ) : (
        <Notice
          icon="table"
          title={
            job.state.succeededAt
              ? t('This page has no list')
              : t('The table comes with the first good check')
          }
        />
      )}
    </>
  );
}
