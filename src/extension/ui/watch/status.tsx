import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import browser from 'webextension-polyfill';
import { isWebAddress } from '../../../core/page/addresses.ts';
import type { Job } from '../../../jobs/model/job.ts';
import { type JobStatus, needsAttention, statusOf } from '../../../jobs/model/status.ts';
import { t, formatTime } from '../../text.ts';
import { toastFailure } from '../components/toasts.tsx';

/** A watch becomes overdue with nothing being written, so the clock is looked at this often. */
const TICK_MS = 30_000;

const now = signal(Date.now());
setInterval(() => (now.value = Date.now()), TICK_MS);

/** A view that asks this is drawn again as time passes. */
export function readStatus(job: Job): JobStatus {
  return statusOf(job, Math.max(now.value, Date.now()));
}

export function StatusBadge({ job }: { job: Job }): JSX.Element {
  const names: Record<JobStatus, string> = {
    starting: t('Starting…'),
    running: t('Running'),
    ok: t('OK'),
    done: t('Done'),
    'at-limit': t('At its limit'),
    partial: t('Partial'),
    overdue: t('Overdue'),
    failing: t('Failed'),
    'signed-out': t('Needs sign-in'),
    'needs-permission': t('Needs permission'),
    broken: t('Broken'),
    paused: t('Paused'),
    stopped: t('Stopped'),
  };
  const status = readStatus(job);
  const tone = needsAttention(status)
    ? 'bad'
    : ['starting', 'paused', 'stopped'].includes(status)
      ? ''
      : 'good';
  return <span class={`status ${tone}`}>{names[status]}</span>;
}

/** Shows when a scheduled job last ran, and when it next will. */
export function StatusTimes({ job }: { job: Job }): JSX.Element {
  const { state, due, run } = job;
  const isIdle = readStatus(job) !== 'overdue' && run?.phase !== 'running';
  const times = [
    state.changedAt
      ? t('Changed {time}', { time: formatTime(state.changedAt) })
      : state.succeededAt && t('No change yet'),
    state.succeededAt && t('Last worked {time}', { time: formatTime(state.succeededAt) }),
    due && isIdle && t('Next {time}', { time: formatTime(due) }),
  ];
  return <p class="count">{times.filter(Boolean).join(' · ')}</p>;
}

/** Shows anything about a job that needs the user. */
export function StatusFaults({ job }: { job: Job }): JSX.Element {
  const { state, due, source } = job;
  return (
    <>
      {due !== undefined && readStatus(job) === 'overdue' && (
        <p class="fault">
          {t('It was due {time}, and has not been checked yet.', { time: formatTime(due) })}
        </p>
      )}
      {state.reason && (
        <p class="fault" role={job.run && 'alert'}>
          {state.reason}{' '}
          {state.url && isWebAddress(state.url) && (
            <a href={state.url} target="_blank" rel="noreferrer">
              {t('Open the page')}
            </a>
          )}
          {state.status === 'needs-permission' && (
            <button
              type="button"
              onClick={() =>
                void browser.permissions.request({ origins: source.origins }).catch(toastFailure)
              }
            >
              {t('Allow')}
            </button>
          )}
        </p>
      )}
      {source.differs && (
        <p class="fault">
          {t(
            'A fresh load does not show all that you saw, which may come from a form, a filter or scrolling.',
          )}
        </p>
      )}
    </>
  );
}
