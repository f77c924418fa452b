import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import * as v from 'valibot';
import { isWebAddress } from '../../../core/page/addresses.ts';
import { HOURLY } from '../../../jobs/watching/schedule.ts';
import { subjectOf } from '../../../jobs/watching/stored-subject.ts';
import { listValueNodes } from '../../../core/wrappers/model/catalog.ts';
import { askWorker } from '../../ask-worker.ts';
import { linkTo } from '../../dashboard-links.ts';
import type { RequestOf } from '../../messages.ts';
import { listDamaged } from '../../store/damage.ts';
import { type Terms, TermsSchema, type Watch, watches as allWatches } from '../../store/watches.ts';
import { counted, t } from '../../text.ts';
import { closeFlyoutAround, ConfirmButton, Flyout, IconButton } from '../components/buttons.tsx';
import { Notice } from '../components/notice.tsx';
import { toast, toastFailure } from '../components/toasts.tsx';
import { useAction } from '../use-action.ts';
import { useLoaded } from '../use-loaded.ts';
import { addWatches } from '../watch/requests.ts';
import { isLate, StatusBadge, StatusLines } from '../watch/status.tsx';
import { ConditionsEditor, ScheduleEditor, termsText } from '../watch/terms-editor.tsx';
import { go } from './route.ts';
import '../styles/watch.css';

/** The search reaches the rest, and the buttons act on all that it finds. */
const MAX_LISTED = 100;

function act(watches: readonly Watch[], action: RequestOf<'act-on-watches'>['action']): void {
  askWorker({ type: 'act-on-watches', ids: watches.map(({ id }) => id), action }).catch(toastFailure);
}

export function WatchList({ editing }: { editing: string | undefined }): JSX.Element | null {
  const all = useLoaded(() => allWatches.list(), [], { follows: ['watches'] });
  const damaged = useLoaded(() => listDamaged(['watches']), [], { follows: ['watches'] });
  const [query, setQuery] = useState('');
  if (!all) return null;
  const rank = (watch: Watch): number =>
    watch.id === editing ? 0 : watch.isPaused ? 3 : watch.state.status === 'ok' && !isLate(watch) ? 2 : 1;
  const found = all
    .filter(({ url, title }) => `${url} ${title}`.toLowerCase().includes(query.toLowerCase()))
    .toSorted((a, b) => rank(a) - rank(b) || a.title.localeCompare(b.title));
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
              act(
                found.filter(({ isPaused }) => !isPaused),
                'check',
              )
            }
          >
            {t('Check these now')}
          </button>
          <button onClick={() => act(found, 'pause')}>{t('Pause these')}</button>
          <button
            onClick={() =>
              act(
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
            <StatusBadge watch={watch} />
            <div class="card-text">
              <a href={watch.url} target="_blank" rel="noreferrer" title={watch.url}>
                <bdi>{watch.title || watch.url}</bdi>
              </a>{' '}
              <span class="count">{termsText(watch)}</span>
              <StatusLines watch={watch} />
            </div>
            <IconButton icon="refresh" label={t('Check now')} onClick={() => act([watch], 'check')} />
            <IconButton
              icon={watch.isPaused ? 'play' : 'pause'}
              label={watch.isPaused ? t('Resume') : t('Pause')}
              onClick={() => act([watch], watch.isPaused ? 'resume' : 'pause')}
            />
            <IconButton
              icon="edit"
              label={t('Edit')}
              onClick={() => (watch.id === editing ? go('watches') : go('watches', watch.id))}
            />
            {watch.id === editing && <Editor watch={watch} />}
          </li>
        ))}
      </ul>
    </>
  );
}

function Editor({ watch }: { watch: Watch }): JSX.Element {
  // Only what the user has touched is held here, so the rest follows the stored watch, and is not sent back over it.
  const [changes, setChanges] = useState<Partial<Terms>>({});
  const terms = { ...watch, ...changes };
  const change = (more: Partial<Terms>): void => setChanges({ ...changes, ...more });
  const subject = subjectOf(watch);
  const save = useAction(async () => {
    const edit = (edited: object): Promise<void> =>
      askWorker({ type: 'edit-watch', id: watch.id, terms: edited });
    const before = Object.fromEntries(Object.entries(watch).filter(([key]) => key in changes));
    await edit(changes);
    toast(t('Saved'), { undo: () => edit(before) });
    go('watches');
  });
  return (
    <div class="watch-body editor">
      <label class="row">
        <span class="count lead">{t('Name')}</span>
        <input
          class="text-input grows"
          value={terms.title}
          onInput={({ currentTarget }) => change({ title: currentTarget.value })}
        />
      </label>
      <ConditionsEditor
        conditions={terms.conditions}
        fields={
          subject.kind === 'records'
            ? listValueNodes(subject.wrapper.fields).map(({ node }) => node.name)
            : []
        }
        onChange={(conditions) => change({ conditions })}
      />
      <ScheduleEditor schedule={terms.schedule} onChange={(schedule) => change({ schedule })} />
      <label class="row">
        <input
          type="checkbox"
          checked={terms.allowsWindow}
          onChange={() => change({ allowsWindow: !terms.allowsWindow })}
        />
        {t('If the page loads only as it is scrolled, open it briefly in a window of its own')}
      </label>
      <div class="row">
        <button class="primary" disabled={!v.is(TermsSchema, terms)} onClick={save}>
          {t('Save')}
        </button>
        <a class="grows" href={linkTo('history', watch.url)}>
          {t('History')}
        </a>
        {subject.kind !== 'page' && (subject.earlier?.length ?? 0) > 0 && (
          <button onClick={() => act([watch], 'undo-repair')}>{t('Undo the last repair')}</button>
        )}
        {subject.kind !== 'page' && subject.isFixed && (
          <button onClick={() => act([watch], 'allow-repair')}>{t('Allow repairs again')}</button>
        )}
        <ConfirmButton
          quiet
          label={t('Delete')}
          warning={t('Delete this watch for good')}
          onConfirm={() => act([watch], 'delete')}
        />
      </div>
    </div>
  );
}

function AddMany({ known }: { known: readonly Watch[] }): JSX.Element {
  const [text, setText] = useState('');
  const [schedule, setSchedule] = useState(HOURLY);
  const lines = [...new Set(text.split(/\s+/).filter(Boolean))];
  const bad = lines.find((line) => !isWebAddress(line));
  const add = (button: Element): void => {
    const watched = new Set(known.filter(({ subject }) => subject.kind === 'page').map(({ url }) => url));
    const urls = lines.filter((url) => !watched.has(url));
    closeFlyoutAround(button);
    if (urls.length === 0) return toast(t('These are all watched already.'));
    addWatches(
      urls.map((url) => ({
        id: crypto.randomUUID(),
        url,
        title: '',
        conditions: [{ type: 'change' }],
        schedule,
        allowsWindow: false,
        subject: { kind: 'page' },
        expected: [],
      })),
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
