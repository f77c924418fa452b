// One collection: its run, its problems, what differs from the last run, and its table.

import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { summarise } from '../../../core/changes/summary.ts';
import { isGood, type RunSummary } from '../../../jobs/collecting/earlier-runs.ts';
import type { Plan } from '../../../jobs/collecting/plan.ts';
import { isWebAddress } from '../../../core/page/addresses.ts';
import { type SortOrder, filterAndSort } from '../../../core/tables/filter-and-sort.ts';
import type { Column, Table } from '../../../core/tables/table.ts';
import { linkTo } from '../../dashboard-links.ts';
import { type Collection, findBetterRun, summariseLatestRun } from '../../store/collections.ts';
import { counted, t, timeOf } from '../../text.ts';
import { act } from '../collect/requests.ts';
import { RunStatus } from '../collect/run-status.tsx';
import { useCollection, useRows } from '../collect/use-collection.ts';
import { Grid } from '../components/grid.tsx';
import { Icon } from '../components/icon.tsx';
import { Notice } from '../components/notice.tsx';
import { ExportButtons } from '../data/export-buttons.tsx';
import { useLoaded } from '../use-loaded.ts';
import { inWorker } from '../worker/client.ts';
import type { Collected } from '../worker/collect-jobs.ts';

/** More lines than this are read in an export. */
const MAX_LINES = 200;

export function CollectionPage({ id }: { id: string }): JSX.Element | null {
  const state = useCollection(id);
  if (state === null) return <Notice icon="pages" title={t('There is no such collection')} />;
  return state ? <Sheet {...state} /> : null;
}

function Sheet({ collection, plan }: { collection: Collection; plan: Plan }): JSX.Element {
  const { id, status, earlier } = collection;
  const isRunning = status === 'running';
  const latest = summariseLatestRun(collection);
  const [choice, setChoice] = useState<{ run: number; during: number }>();
  const chosen = [...earlier, latest].find(({ run }) => run === choice?.run && latest.run === choice.during);
  // A run that is bringing rows, or has ended with some, is the news. Otherwise the last good table stays in view.
  const isNews = latest.rows > 0 && (isRunning || latest.isFinished);
  const shown = chosen ?? (isNews ? latest : (findBetterRun(collection) ?? latest));
  const rows = useRows(collection, shown.run);
  const previous = earlier.findLast(({ isFinished }) => isFinished) ?? earlier.at(-1);
  const isLatest = shown === latest;
  return (
    <>
      <div class="heading">
        <h2>
          <a href={linkTo('collections')}>{t('Collections')}</a> › <bdi>{collection.title}</bdi>
        </h2>
        <span class="count">{timeOf(collection.startedAt)}</span>
        <button disabled={isRunning} onClick={() => act(id, 'again')}>
          <Icon name="refresh" />
          {t('Run again')}
        </button>
      </div>
      <div class="framed">
        <RunStatus collection={collection} plan={plan} />
      </div>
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
          onRetry={isRunning || !isLatest ? undefined : () => act(id, 'retry')}
        />
      )}
      {status === 'done' && isLatest && previous && (
        <Differences collection={collection} previous={previous} />
      )}
      {rows && rows.table.rowCount > 0 && <Rows table={rows.table} name={collection.title} />}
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
      timeOf(startedAt),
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
  collection: { id, run, progress },
  previous,
}: {
  collection: Collection;
  previous: RunSummary;
}): JSX.Element | null {
  const summary = useLoaded(
    async () => summarise([], await inWorker('compareRuns', id, previous.run, run)),
    [id, previous.run, run, progress.problems],
  );
  if (!summary) return null;
  const time = timeOf(previous.startedAt);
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

function Rows({ table, name }: { table: Table; name: string }): JSX.Element {
  const [search, setSearch] = useState('');
  const [order, setOrder] = useState<SortOrder>();
  const shown = useMemo(() => filterAndSort(table, search, order), [table, search, order]);
  const header = ({ key, name: title }: Column): JSX.Element => {
    const own = order?.key === key ? order : undefined;
    return (
      <button
        class="quiet sorter"
        data-repeats
        title={t('Sort by {name}', { name: title })}
        onClick={() => setOrder(own?.isDescending ? undefined : { key, isDescending: own !== undefined })}
      >
        <bdi class="column-name">{title}</bdi>
        {own && <Icon name={own.isDescending ? 'down' : 'up'} />}
      </button>
    );
  };
  return (
    <section>
      <div class="heading">
        <input
          class="text-input grows"
          type="search"
          aria-label={t('Search the rows')}
          placeholder={t('Search the rows')}
          value={search}
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
        {search && (
          <span class="count" role="status">
            {t('{shown} of {count}', { shown: shown.rowCount, count: table.rowCount })}
          </span>
        )}
        <ExportButtons table={shown} name={name} />
      </div>
      <div class="framed tall">
        <Grid table={shown} header={header} />
      </div>
    </section>
  );
}
