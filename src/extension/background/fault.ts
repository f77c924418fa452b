// Tells the user when the background worker itself cannot do its work.
import browser from 'webextension-polyfill';
import { messageOf } from '../../core/errors.ts';
import { listDamaged } from '../store/damage.ts';
import { counted, t } from '../text.ts';
import { notify } from './ports/notify.ts';

/** With a full disk not even this can be stored, so it is kept in memory for the dashboard. */
export async function reportFault(error: unknown): Promise<void> {
  const isFull = error instanceof DOMException && error.name === 'QuotaExceededError';
  const fault = isFull
    ? t('The disk is full, so checks cannot be saved. Nothing stored has been harmed.')
    : messageOf(error);
  const known = await browser.storage.session.get('fault');
  await browser.storage.session.set({ fault });
  if (known.fault !== fault) await notify('fault', t('Gleaner cannot check everything'), fault);
}

export function clearFault(): Promise<void> {
  return browser.storage.session.remove('fault');
}

/** A damaged job no longer runs, and its owner may never open the dashboard unless told. */
export async function reportDamagedJobs(): Promise<void> {
  const damaged = await listDamaged(['jobs', 'webhooks']);
  const signature = damaged.map(({ key }) => key).join();
  if (signature === ((await browser.storage.local.get('damaged')).damaged ?? '')) return;
  await browser.storage.local.set({ damaged: signature });
  if (damaged.length === 0) return;
  await notify(
    'damaged',
    counted(damaged.length, '1 stored item cannot be read', '{count} stored items cannot be read'),
    t('Gleaner goes on without them. The dashboard shows which they are.'),
  );
}
