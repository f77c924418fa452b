// Starting a watch on this page, and the watches that it has.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import * as v from 'valibot';
import { identifyPage } from '../../../core/changes/addresses.ts';
import { messageOf } from '../../../core/errors.ts';
import { isWebAddress } from '../../../core/page/addresses.ts';
import { type Condition, ConditionSchema } from '../../../jobs/model/conditions.ts';
import { createWatch } from '../../../jobs/model/new-jobs.ts';
import { HOURLY } from '../../../jobs/model/schedule.ts';
import { openDashboard } from '../../dashboard-links.ts';
import type { Findings } from '../../messages.ts';
import { jobs } from '../../store/jobs.ts';
import { t } from '../../text.ts';
import { Notice } from '../components/notice.tsx';
import { toast, toastFailure } from '../components/toasts.tsx';
import { useLoaded } from '../hooks/use-loaded.ts';
import { openPage, type OpenPage } from '../tab/open-page.ts';
import { OutlinesClosed } from '../tab/outlines-closed.tsx';
import { PickButton } from '../tab/pick-button.tsx';
import type { TabLink } from '../tab/tab-link.ts';
import { usePicked } from '../tab/use-picked.ts';
import { inWorker } from '../worker/client.ts';
import { type WatchChoice, listWatchChoices, createPartChoice } from './choices.ts';
import { type Coverage, CoverageEditor } from './coverage-editor.tsx';
import { addJobs } from './requests.ts';
import { StatusBadge, StatusFaults, StatusTimes } from './status.tsx';
import { ConditionsEditor, ScheduleEditor } from './settings-editor.tsx';
import '../styles/watch.css';

interface WatchViewProps {
  link: TabLink;
  findings: Findings;
  onDock?: () => void;
}

export function WatchView(props: WatchViewProps): JSX.Element {
  const { link, findings } = props;
  const loaded = useLoaded(
    async () => {
      const open = await openPage(link, findings);
      return open && { open, choices: await listWatchChoices(link, findings, open) };
    },
    [findings],
    // The page reports the same scan again when another view opens, which must not reset the form.
    { keepsPrevious: true },
  );
  if (!isWebAddress(findings.url))
    return <Notice icon="lock" title={t('Only pages of websites can be watched')} />;
  if (link.tab?.incognito) return <Notice icon="lock" title={t('Nothing is saved in a private window')} />;
  if (!loaded && !link.isOutlined.value) return <OutlinesClosed link={link} />;
  return loaded ? <Form {...props} {...loaded} /> : <Notice icon="working" title={t('Reading the page…')} />;
}

function Form({
  link,
  findings,
  onDock,
  open,
  choices,
}: WatchViewProps & { open: OpenPage; choices: WatchChoice[] }): JSX.Element {
  const [picked, setPicked] = useState<WatchChoice[]>([]);
  const [choice, setChoice] = useState(choices[0]);
  const [conditions, setConditions] = useState([choice.usual]);
  const [schedule, setSchedule] = useState(HOURLY);
  const [coverage, setCoverage] = useState<Coverage>({ pages: 1, wantsDetails: false });
  const [started, setStarted] = useState<unknown[]>([]);
  const choose = (next: WatchChoice): void => {
    setChoice(next);
    setConditions([next.usual]);
    link.send({ type: 'spotlight', places: next.at ? [next.at] : [], reveal: true });
  };
  usePicked(link, (at) => {
    link.send({ type: 'pick', mode: 'nothing' });
    createPartChoice(open, at).then((part) => {
      setPicked([part]);
      choose(part);
    }, toastFailure);
  });
  const chosen = useLoaded(async () => ({ choice, reading: await choice.getReading() }), [choice], {
    fallback: undefined,
  });
  const isComplete = conditions.every((condition) => v.is(ConditionSchema, condition));
  const now = useLoaded(
    async () =>
      chosen &&
      inWorker('watchNow', open.key, chosen.reading, isComplete ? conditions : []).then(
        (state) => ({ ...state, chosen }),
        (error: unknown) => ({ fault: messageOf(error) }),
      ),
    [chosen, conditions],
    // The list of fields stays while a condition is typed.
    { keepsPrevious: true },
  );
  const ready =
    chosen?.choice === choice && isComplete && now && !('fault' in now) && now.chosen === chosen
      ? { reading: chosen.reading, expected: now.expected }
      : undefined;
  const isListing =
    chosen?.reading.kind === 'records' && chosen.reading.wrapper.fields.some(({ type }) => type === 'list');
  const terms = [choice, conditions, coverage];
  const isStarted = terms.every((term, index) => term === started[index]);
  const submit = (event: Event): void => {
    event.preventDefault();
    if (!ready || isStarted) return;
    setStarted(terms);
    const { pages, wantsDetails } = isListing ? coverage : { pages: 1, wantsDetails: false };
    const reading = { ...ready.reading, readsNewDetails: wantsDetails };
    const watch = createWatch({
      id: crypto.randomUUID(),
      name: findings.title,
      url: findings.url,
      conditions,
      schedule,
      reading,
      pages,
      expected: ready.expected,
    });
    addJobs([watch]).then((isGranted) => {
      if (!isGranted) setStarted([]);
      toast(isGranted ? t('Watching') : t('Without permission for this site, Gleaner cannot check it.'), {
        isFailure: !isGranted,
      });
    }, toastFailure);
  };
  return (
    <form class="watch-form" onSubmit={submit}>
      <div class="watch-body">
        <div class="row" role="group" aria-label={t('What to watch')}>
          <span class="count lead">{t('Watch')}</span>
          {[...choices, ...picked].map((each) => (
            <button
              key={each}
              type="button"
              class="chip"
              aria-pressed={each === choice}
              onClick={() => choose(each)}
            >
              <bdi>{each.label}</bdi>
            </button>
          ))}
          <PickButton link={link} mode="part" label={t('Pick a part')} onDock={onDock} class="quiet" />
        </div>
        <ConditionsEditor
          key={choice}
          conditions={conditions}
          fields={now && 'fields' in now ? now.fields : []}
          onChange={setConditions}
        />
        {now && isComplete && (
          <p class={'fault' in now ? 'now fault' : 'now count'} role="status">
            {'fault' in now ? now.fault : nowText(conditions, now.present)}
          </p>
        )}
        {isListing && <CoverageEditor coverage={coverage} onChange={setCoverage} />}
        <ScheduleEditor schedule={schedule} onChange={setSchedule} />
        <Existing url={findings.url} />
      </div>
      <footer>
        <button class="primary" disabled={!ready || isStarted}>
          {t('Start watching')}
        </button>
        <span class="count centred">{t('Checks run only while this browser is open.')}</span>
      </footer>
    </form>
  );
}

function nowText(
  conditions: readonly Condition[],
  { met, of, figure }: { met: number; of: number; figure: string | undefined },
): string {
  if (conditions.every(({ type }) => ['change', 'new', 'gone', 'changed'].includes(type))) return '';
  if (conditions.some(({ type }) => type === 'moves'))
    return t('It is {figure} now.', { figure: figure ?? '' });
  if (of > 0)
    return t('{met} of {count} records match now. You will hear when another does.', { met, count: of });
  const state =
    met > 0
      ? t('This is true already. You will hear when it next becomes true.')
      : t('This is not true yet.');
  return figure ? `${t('It is {figure} now.', { figure })} ${state}` : state;
}

function Existing({ url }: { url: string }): JSX.Element {
  const existing = useLoaded(
    async () =>
      (await jobs.list()).filter(
        ({ schedule, source }) => schedule && identifyPage(source.urls[0]) === identifyPage(url),
      ),
    [url],
    { follows: ['jobs'] },
  );
  return (
    <>
      {existing?.map((watch) => (
        <div key={watch.id} class="existing">
          <StatusBadge job={watch} />
          <div>
            <StatusTimes job={watch} />
            <StatusFaults job={watch} />
          </div>
          <button type="button" class="quiet" onClick={() => openDashboard('watches', watch.id)}>
            {t('Manage')}
          </button>
        </div>
      ))}
    </>
  );
}
