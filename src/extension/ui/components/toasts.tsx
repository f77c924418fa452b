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

const shown = signal<Toast[]>([]);

function dismiss(gone: Toast): void {
  shown.value = shown.value.filter((each) => each !== gone);
}

/** A toast takes the place of the one before, unless that still offers its Undo. */
export function toast(text: string, options: Omit<Toast, 'text'> = {}): void {
  const added = { text, ...options };
  shown.value = [...shown.value.filter(({ undo }) => undo), added];
  setTimeout(() => dismiss(added), options.isFailure || options.undo ? LONG_TOAST_MS : SHORT_TOAST_MS);
}

export function toastFailure(error: unknown): void {
  toast(messageOf(error), { isFailure: true });
}

export function Toasts(): JSX.Element {
  return (
    <div class="toasts" role="status">
      {shown.value.map((each) => (
        <div key={each} class="toast">
          <Icon name={each.isFailure ? 'warning' : 'check'} />
          {each.text}
          {each.undo && (
            <button
              class="quiet"
              onClick={() => {
                dismiss(each);
                each.undo?.()?.catch(toastFailure);
              }}
            >
              {t('Undo')}
            </button>
          )}
        </div>
      ))}
    </div>
  );
}
