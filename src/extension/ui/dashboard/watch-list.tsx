import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isWebAddress } from '../../../core/page/addresses.ts';
import type { Job } from '../../../jobs/model/job.ts';
import { createWatch } from '../../../jobs/model/new-jobs.ts';
import { HOURLY } from '../../../jobs/model/schedule.ts';
import { needsAttention } from '../../../jobs/model/status.ts';
import { listDamaged } from '../../store/damage.ts';
import { jobs } from '../../store/jobs.ts';
import { counted, t } from '../../text.ts';
import { closeFlyoutAround, Flyout, IconButton } from '../components/buttons.tsx';
import { Notice } from '../components/notice.tsx';
import { toast, toastFailure } from '../components/toasts.tsx';
import { useLoaded } from '../hooks/use-loaded.ts';
import { actOn, addJobs } from '../watch/requests.ts';
import { readStatus, StatusBadge, StatusFaults, StatusTimes } from '../watch/status.tsx';
import { describeSettings, ScheduleEditor } from '../watch/settings-editor.tsx';
import { JobEditor } from './job-editor.tsx';
import { navigate } from './route.ts';
import '../styles/watch.css';

/** The search reaches the rest, and the buttons act on all that it finds. */
const MAX_LISTED = 100;

export function WatchList({ editing }: { editing: string | undefined }): JSX.Element | null {
  const all = useLoaded(async () => (await jobs.list()).filter(({ schedule }) => schedule), [], {
    follows: ['jobs'],
  });
  const damaged = useLoaded(
    async () => (all?.length === 0 ? listDamaged(['jobs']) : []),
    [all?.length === 0],
  );
  const [query, setQuery] = useState('');
  if (!all) return null;
  const rank = (watch: Job): number =>
    watch.id === editing ? 0 : watch.isPaused ? 3 : needsAttention(readStatus(watch)) ? 1 : 2;
  const found = all
    .filter(({ source, name }) => `${source.urls[0]} ${name}`.toLowerCase().includes(query.toLowerCase()))
    .toSorted((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name));
  return (
    <>
      <div class="heading">
        <h2>
          {t('Watches')} <span class="count">{t('Checks run only while this browser is open.')}</span>
        </h2>
        <AddMany known={all} />
      </div>
      {all.length === 0 ? (
        damaged?.length === 0 && (
          <Notice
            icon="bell"
            title={t('Nothing is watched yet')}
            text={t("Click Gleaner's toolbar button on a page, and choose Watch.")}
          />
        )
      ) : (
        <div class="row">
          <input
            type="search"
            class="text-input"
            placeholder={t('Search')}
            aria-label={t('Search')}
            onInput={({ currentTarget }) => setQuery(currentTarget.value)}
          />
          <span class="count grows">{counted(found.length, '1 watch', '{count} watches')}</span>
          <button
            onClick={() =>
              actOn(
                found.filter(({ isPaused }) => !isPaused),
                'run',
              )
            }
          >
            {t('Check these now')}
          </button>
          <button onClick={() => actOn(found, 'pause')}>{t('Pause these')}</button>
          <button
            onClick={() =>
              actOn(
                found.filter(({ isPaused }) => isPaused),
                'resume',
              )
            }
          >
            {t('Resume these')}
          </button>
        </div>
      )}
      <ul class="cards">
        {found.slice(0, MAX_LISTED).map((watch) => (
          <li key={watch.id}>
            <StatusBadge job={watch} />
            <div class="card-text">
              <a href={watch.source.urls[0]} target="_blank" rel="noreferrer" title={watch.source.urls[0]}>
                <bdi>{watch.name || watch.source.urls[0]}</bdi>
              </a>{' '}
              <span class="count">{describeSettings(watch)}</span>
              <StatusTimes job={watch} />
              <StatusFaults job={watch} />
            </div>
            {watch.reading.kind !== 'part' && (
              <IconButton
                icon="table"
                label={t('Show its table')}
                onClick={() => navigate(watch.run ? 'collections' : 'table', watch.id)}
              />
            )}
            <IconButton icon="refresh" label={t('Check now')} onClick={() => actOn([watch], 'run')} />
            <IconButton
              icon={watch.isPaused ? 'play' : 'pause'}
              label={watch.isPaused ? t('Resume') : t('Pause')}
              onClick={() => actOn([watch], watch.isPaused ? 'resume' : 'pause')}
            />
            <IconButton
              icon="edit"
              label={t('Edit')}
              onClick={() => (watch.id === editing ? navigate('watches') : navigate('watches', watch.id))}
            />
            {watch.id === editing && <JobEditor job={watch} onDone={() => navigate('watches')} />}
          </li>
        ))}
      </ul>
    </>
  );
}

function AddMany({ known }: { known: readonly Job[] }): JSX.Element {
  const [text, setText] = useState('');
  const [schedule, setSchedule] = useState(HOURLY);
  const lines = [...new Set(text.split(/\s+/).filter(Boolean))];
  const bad = lines.find((line) => !isWebAddress(line));
  const add = (button: Element): void => {
    const watched = new Set(
      known.filter(({ reading }) => reading.kind === 'page').map(({ source }) => source.urls[0]),
    );
    const urls = lines.filter((url) => !watched.has(url));
    closeFlyoutAround(button);
    if (urls.length === 0) return toast(t('These are all watched already.'));
    addJobs(
      urls.map((url) =>
        createWatch({
          id: crypto.randomUUID(),
          url,
          name: '',
          conditions: [{ type: 'change' }],
          schedule,
          reading: { kind: 'page' },
        }),
      ),
    ).then((isGranted) => isGranted && setText(''), toastFailure);
  };
  return (
    <Flyout class="" label={t('Add addresses')} face={t('Add addresses')}>
      <div class="watch-body add-many">
        <textarea
          class="text-input"
          rows={6}
          value={text}
          aria-label={t('Addresses, one to a line')}
          placeholder={t('Addresses, one to a line')}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
        {bad && <p class="fault">{t('{text} is not an http(s) address.', { text: bad })}</p>}
        <ScheduleEditor schedule={schedule} onChange={setSchedule} />
        <button
          class="primary"
          disabled={lines.length === 0 || bad !== undefined}
          onClick={({ currentTarget }) => add(currentTarget)}
        >
          {counted(lines.length, 'Watch 1 page', 'Watch {count} pages')}
        </button>
      </div>
    </Flyout>
  );
}
