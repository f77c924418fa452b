// Shows a brief message about what an action did.
import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { messageOf } from '../../../core/errors.ts';
import { t } from '../../text.ts';
import { Icon } from './icon.tsx';

/** A short toast lasts long enough to read one line. A failure, or a chance to undo, stays longer. */
const SHORT_TOAST_MS = 2500;
const LONG_TOAST_MS = 8000;

interface Toast {
  text: string;
  isFailure?: boolean;
  undo?: () => Promise<unknown> | void;
}

const current = signal<Toast | undefined>(undefined);

export function toast(text: string, options: Omit<Toast, 'text'> = {}): void {
  const shown = (current.value = { text, ...options });
  setTimeout(
    () => current.value === shown && (current.value = undefined),
    options.isFailure || options.undo ? LONG_TOAST_MS : SHORT_TOAST_MS,
  );
}

export function toastFailure(error: unknown): void {
  toast(messageOf(error), { isFailure: true });
}

export function Toasts(): JSX.Element {
  const shown = current.value;
  return (
    <div class="toasts" role="status">
      {shown && (
        <div class="toast">
          <Icon name={shown.isFailure ? 'warning' : 'check'} />
          {shown.text}
          {shown.undo && (
            <button
              class="quiet"
              onClick={() => {
                current.value = undefined;
                shown.undo?.()?.catch(toastFailure);
              }}
            >
              {t('Undo')}
            </button>
          )}
        </div>
      )}
    </div>
  );
}
