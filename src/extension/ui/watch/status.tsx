import type { JSX } from 'preact';
import type { Watch } from '../../store/watches.ts';
import { t, timeOf } from '../../text.ts';
import { toastFailure } from '../components/toasts.tsx';
import { allow } from './requests.ts';

export function StatusBadge({ watch: { state, isPaused } }: { watch: Watch }): JSX.Element {
  const names: Record<Watch['state']['status'], string> = {
    ok: t('OK'),
    failing: t('Failing'),
    'signed-out': t('Needs sign-in'),
    'needs-permission': t('Needs permission'),
    broken: t('Broken'),
  };
  if (isPaused || state.checkedAt === undefined)
    return <span class="status">{isPaused ? t('Paused') : t('Starting…')}</span>;
  return <span class={`status ${state.status === 'ok' ? 'good' : 'bad'}`}>{names[state.status]}</span>;
}

/** Its times, and anything that needs the user. */
export function StatusLines({ watch: { state, due, differs, url } }: { watch: Watch }): JSX.Element {
  const times = [
    state.changedAt
      ? t('Changed {time}', { time: timeOf(state.changedAt) })
      : state.succeededAt && t('No change yet'),
    state.succeededAt && t('Last worked {time}', { time: timeOf(state.succeededAt) }),
    due && t('Next {time}', { time: timeOf(due) }),
  ];
  return (
    <>
      <p class="count">{times.filter(Boolean).join(' · ')}</p>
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
