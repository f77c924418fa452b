// How a run stands, and what can be done with it.

import type { JSX } from 'preact';
import browser from 'webextension-polyfill';
import type { Plan } from '../../../jobs/collecting/plan.ts';
import { estimate, type Progress } from '../../../jobs/model/progress.ts';
import { isWebAddress } from '../../../core/page/addresses.ts';
import type { Collection } from '../../store/collections.ts';
import { counted, t } from '../../text.ts';
import { Icon } from '../components/icon.tsx';
import { toastFailure } from '../components/toasts.tsx';
import { act } from './requests.ts';
import '../styles/collect.css';
import '../styles/watch.css';

export function RunBadge({
  collection: { status, halt, progress },
}: {
  collection: Collection;
}): JSX.Element {
  const names: Record<Collection['status'], string> = {
    unpermitted: t('Needs permission'),
    running: t('Running'),
    paused: t('Paused'),
    halted: halt?.isFailure ? t('Failed') : t('Needs you'),
    stopped: t('Stopped'),
    done: progress.next ? t('At its limit') : t('Done'),
  };
  const tone =
    status === 'halted' || status === 'unpermitted'
      ? 'bad'
      : status === 'done' || status === 'running'
        ? 'good'
        : '';
  return <span class={`status ${tone}`}>{names[status]}</span>;
}

export function countsText({ rows, pages, problems }: Progress): string {
  const counts = [counted(rows, '1 row', '{count} rows'), counted(pages, '1 page', '{count} pages')];
  return [...counts, ...(problems > 0 ? [counted(problems, '1 problem', '{count} problems')] : [])].join(
    ' · ',
  );
}

function durationText(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  const [unit, count] =
    seconds < 90 ? ['second', seconds] : seconds < 5400 ? ['minute', seconds / 60] : ['hour', seconds / 3600];
  return Math.round(count).toLocaleString(undefined, { style: 'unit', unit, unitDisplay: 'long' });
}

export function RunStatus({ collection, plan }: { collection: Collection; plan: Plan }): JSX.Element {
  const { status, progress, halt } = collection;
  const known = estimate(plan, progress);
  const isRunning = status === 'running';
  const time =
    progress.notBefore > Date.now()
      ? t('The site asked for a pause until {time}', {
          time: new Date(progress.notBefore).toLocaleTimeString(),
        })
      : known && t('About {time} left', { time: durationText(known.msLeft) });
  return (
    <div class="run">
      <div class="row">
        <RunBadge collection={collection} />
        <span class="grows">
          {countsText(progress)}
          {isRunning && time && <span class="count"> · {time}</span>}
        </span>
        <RunButtons collection={collection} plan={plan} />
      </div>
      {(isRunning || status === 'paused') && (
        <progress aria-label={t('Progress')} max={1} value={known?.share ?? (isRunning ? undefined : 0)} />
      )}
      {isRunning && plan.scrolls && (
        <p class="count">{t("Keep the list's tab in view: a hidden one loads nothing more.")}</p>
      )}
      {halt && (
        <p class="fault" role="alert">
          {halt.reason}{' '}
          {isWebAddress(halt.url) && (
            <a href={halt.url} target="_blank" rel="noreferrer">
              {t('Open the page')}
            </a>
          )}
        </p>
      )}
      {collection.isRepaired && (
        <p class="row count">
          {t('The site has been redesigned, and Gleaner found the fields again.')}
          {collection.unrepairedPlan !== undefined && (
            <button class="quiet" onClick={() => act(collection.id, 'undo-repair')}>
              {t('Undo the repair')}
            </button>
          )}
        </p>
      )}
      {progress.note && <p class="fault">{progress.note}</p>}
    </div>
  );
}

function RunButtons({
  collection: { id, status, progress, halt },
  plan,
}: {
  collection: Collection;
  plan: Plan;
}): JSX.Element {
  const isOver = status === 'done' || status === 'stopped';
  return (
    <>
      {status === 'unpermitted' && (
        <button
          class="primary"
          onClick={() => void browser.permissions.request({ origins: plan.origins }).catch(toastFailure)}
        >
          {t('Allow')}
        </button>
      )}
      {status === 'running' && (
        <button onClick={() => act(id, 'pause')}>
          <Icon name="pause" />
          {t('Pause')}
        </button>
      )}
      {status !== 'running' && status !== 'unpermitted' && (progress.next ?? !isOver) && (
        <button onClick={() => act(id, 'resume')}>
          <Icon name="play" />
          {halt?.isFailure ? t('Try again') : isOver ? t('Go on') : t('Resume')}
        </button>
      )}
      {!isOver && <button onClick={() => act(id, 'stop')}>{t('Stop')}</button>}
    </>
  );
}
