import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { isOverdue } from '../../../jobs/watching/schedule.ts';
import type { Watch } from '../../store/watches.ts';
import { t, formatTime } from '../../text.ts';
import { toastFailure } from '../components/toasts.tsx';
import { allow } from './requests.ts';

/** A watch becomes overdue with nothing being written, so the clock is looked at this often. */
const TICK_MS = 30_000;

const ticks = signal(0);
setInterval(() => ticks.value++, TICK_MS);

/** A view that asks this is drawn again as time passes. */
export function isLate({ due, isPaused }: Watch): boolean {
  return ticks.value >= 0 && !isPaused && isOverdue(due, Date.now());
}

export function StatusBadge({ watch }: { watch: Watch }): JSX.Element {
  const { state, isPaused } = watch;
  const names: Record<Watch['state']['status'], string> = {
    ok: t('OK'),
    failing: t('Failing'),
    'signed-out': t('Needs sign-in'),
    'needs-permission': t('Needs permission'),
    broken: t('Broken'),
  };
  if (isPaused) return <span class="status">{t('Paused')}</span>;
  if (isLate(watch) && state.status === 'ok') return <span class="status bad">{t('Overdue')}</span>;
  if (state.checkedAt === undefined && state.status !== 'needs-permission')
    return <span class="status">{t('Starting…')}</span>;
  return <span class={`status ${state.status === 'ok' ? 'good' : 'bad'}`}>{names[state.status]}</span>;
}

/** Its times, and anything that needs the user. */
export function StatusLines({ watch }: { watch: Watch }): JSX.Element {
  const { state, due, differs, url } = watch;
  const times = [
    state.changedAt
      ? t('Changed {time}', { time: formatTime(state.changedAt) })
      : state.succeededAt && t('No change yet'),
    state.succeededAt && t('Last worked {time}', { time: formatTime(state.succeededAt) }),
    due && !isLate(watch) && t('Next {time}', { time: formatTime(due) }),
  ];
  return (
    <>
      <p class="count">{times.filter(Boolean).join(' · ')}</p>
      {due !== undefined && isLate(watch) && (
        <p class="fault">
          {t('It was due {time}, and has not been checked yet.', { time: formatTime(due) })}
        </p>
      )}
      {state.reason && (
        <p class="fault">
          {state.reason}{' '}
          {state.status === 'needs-permission' && (
            <button type="button" onClick={() => void allow([url]).catch(toastFailure)}>
              {t('Allow')}
            </button>
          )}
        </p>
      )}
      {differs && (
        <p class="fault">
          {t(
            'A fresh load does not show all that you saw, which may come from a form, a filter or scrolling.',
          )}
        </p>
      )}
    </>
  );
}
