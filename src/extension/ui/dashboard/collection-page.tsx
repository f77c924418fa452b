// One collection: its run, its problems, what differs from the last run, and its table.

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { summarise } from '../../../core/changes/summary.ts';
import { isWebAddress } from '../../../core/page/addresses.ts';
import { findBetterRun, summariseRun } from '../../../jobs/model/actions.ts';
import { isGood, type RunSummary } from '../../../jobs/model/earlier-runs.ts';
import { type Collection, isCollection } from '../../../jobs/model/job.ts';
import { linkTo } from '../../dashboard-links.ts';
import { counted, formatTime, t } from '../../text.ts';
import { RunStatus } from '../collect/run-status.tsx';
import { useJob, useRows } from '../collect/use-job.ts';
import { Icon } from '../components/icon.tsx';
import { Notice } from '../components/notice.tsx';
import { useLoaded } from '../hooks/use-loaded.ts';
import { actOn } from '../watch/requests.ts';
import { readStatus, StatusTimes } from '../watch/status.tsx';
import { describeSettings } from '../watch/settings-editor.tsx';
import { inWorker } from '../worker/client.ts';
import type { Collected } from '../worker/collect-tasks.ts';
import { JobEditor } from './job-editor.tsx';
import { Rows } from './rows.tsx';

/** More lines than this are read in an export. */
const MAX_LINES = 200;

export function CollectionPage({ id }: { id: string }): JSX.Element | null {
  const job = useJob(id);
  if (job === undefined) return null;
  return job && isCollection(job) ? (
    <Sheet collection={job} />
  ) : (
    <Notice icon="pages" title={t('There is no such collection')} />
  );
}

function Sheet({ collection }: { collection: Collection }): JSX.Element {
  const {
    name,
    schedule,
    state,
    run: { earlier, phase, startedAt, progress, comparedWith },
  } = collection;
  const isRunning = readStatus(collection) === 'running';
  const latest = summariseRun(collection.run);
  const [isEditing, setEditing] = useState(false);
  const [choice, setChoice] = useState<{ run: number; during: number }>();
  const chosen = [...earlier, latest].find(({ run }) => run === choice?.run && latest.run === choice.during);
  // A run that is bringing rows, or has ended with some, is the news. Otherwise the last good table stays in view.
  const isNews = latest.rows > 0 && (isRunning || latest.isFinished);
  const shown = chosen ?? (isNews ? latest : (findBetterRun(collection.run) ?? latest));
  const rows = useRows(collection, shown.run);
  // In a run that lacks a page, that page's records would seem to have gone.
  const isComparable = phase === 'done' && progress.missingPages === 0 && state.status === 'ok';
  const previous =
    earlier.find(({ run }) => run === comparedWith) ??
    earlier.findLast(({ isFinished }) => isFinished) ??
    earlier.at(-1);
  const isLatest = shown === latest;
  return (
    <>
      <div class="heading">
        <h2>
          <a href={linkTo('collections')}>{t('Collections')}</a> › <bdi>{name}</bdi>
        </h2>
        <span class="count">{formatTime(startedAt)}</span>
        <button aria-expanded={isEditing} onClick={() => setEditing(!isEditing)}>
          <Icon name="bell" />
          {schedule ? t('Change the schedule') : t('Schedule')}
        </button>
        <button disabled={isRunning} onClick={() => actOn([collection], 'run')}>
          <Icon name="refresh" />
          {t('Run again')}
        </button>
      </div>
      <div class="framed">
        <RunStatus collection={collection} />
      </div>
      {isEditing ? (
        <div class="framed padded">
          <JobEditor job={collection} onDone={() => setEditing(false)} />
        </div>
      ) : (
        schedule && (
          <div class="row">
            <Icon name="bell" />
            <span class="grows">
              {t('Tell me when')} {describeSettings(collection)}
            </span>
            <StatusTimes job={collection} />
          </div>
        )
      )}
      {earlier.length > 0 && (
        <RunChoice
          runs={[latest, ...earlier.toReversed()]}
          shown={shown}
          onChoose={(run) => setChoice({ run, during: latest.run })}
        />
      )}
      {rows && rows.problems.length > 0 && (
        <Problems
          problems={rows.problems}
          onRetry={isRunning || !isLatest ? undefined : () => actOn([collection], 'retry')}
        />
      )}
      {isComparable && isLatest && previous && <Differences collection={collection} previous={previous} />}
      {rows && rows.table.rowCount > 0 && <Rows table={rows.table} name={name} />}
    </>
  );
}

function RunChoice({
  runs,
  shown,
  onChoose,
}: {
  runs: readonly RunSummary[];
  shown: RunSummary;
  onChoose: (run: number) => void;
}): JSX.Element {
  const describe = ({ startedAt, rows, problems, isFinished }: RunSummary): string =>
    [
      formatTime(startedAt),
      counted(rows, '1 row', '{count} rows'),
      problems > 0 && counted(problems, '1 problem', '{count} problems'),
      !isFinished && t('not finished'),
    ]
      .filter(Boolean)
      .join(' · ');
  return (
    <div class="heading">
      <h3>
        {shown === runs[0]
          ? t('The latest run')
          : isGood(shown)
            ? t('The last good table')
            : t('An earlier run')}
      </h3>
      <select
        class="text-input wide"
        aria-label={t('Run to show')}
        value={shown.run}
        onChange={({ currentTarget }) => onChoose(Number(currentTarget.value))}
      >
        {runs.map((run) => (
          <option key={run.run} value={run.run}>
            {describe(run)}
          </option>
        ))}
      </select>
    </div>
  );
}

function Problems({
  problems,
  onRetry,
}: {
  problems: Collected['problems'];
  onRetry: (() => void) | undefined;
}): JSX.Element {
  return (
    <section>
      <div class="heading">
        <h3>{counted(problems.length, '1 page has a problem', '{count} pages have problems')}</h3>
        {problems.some(({ canRetry }) => canRetry) && (
          <button disabled={!onRetry} onClick={onRetry}>
            {t('Retry the failed pages')}
          </button>
        )}
      </div>
      <ul class="framed lines" tabIndex={0}>
        {problems.slice(0, MAX_LINES).map(({ url, reason }, index) => (
          <li key={index}>
            {isWebAddress(url) ? (
              <a href={url} target="_blank" rel="noreferrer">
                {url}
              </a>
            ) : (
              url
            )}{' '}
            <bdi>{reason}</bdi>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Differences({
  collection: {
    id,
    run: { number: run, progress },
  },
  previous,
}: {
  collection: Collection;
  previous: RunSummary;
}): JSX.Element | null {
  const summary = useLoaded(
    async () => summarise([], await inWorker('findRunChanges', id, previous.run)),
    [id, previous.run, run, progress.problems],
  );
  if (!summary) return null;
  const time = formatTime(previous.startedAt);
  return (
    <section>
      <div class="heading">
        <h3>
          {summary.headline
            ? t('Since {time}: {changes}', { time, changes: summary.headline })
            : t('Nothing differs from the run of {time}', { time })}
        </h3>
        {!previous.isFinished && <span class="count">{t('That run was not finished.')}</span>}
      </div>
      {summary.details.length > 0 && (
        <ul class="framed lines" tabIndex={0}>
          {summary.details.slice(0, MAX_LINES).map((line, index) => (
            <li key={index} dir="auto">
              {line}
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
