// Brief word of what an action did.
import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { messageOf } from '../../../core/errors.ts';
import { Icon } from './icon.tsx';

/** Time to read a short line; a failure is longer, and matters more. */
const DONE_MS = 2500;
const FAILED_MS = 8000;

const current = signal<{ text: string; isFailure: boolean } | undefined>(undefined);

export function toast(text: string, isFailure = false): void {
  const shown = (current.value = { text, isFailure });
  setTimeout(() => current.value === shown && (current.value = undefined), isFailure ? FAILED_MS : DONE_MS);
}

export function toastFailure(error: unknown): void {
  toast(messageOf(error), true);
}

export function Toasts(): JSX.Element {
  const shown = current.value;
  return (
    <div class="toasts" role="status">
      {shown && (
        <div class="toast">
          <Icon name={shown.isFailure ? 'warning' : 'check'} />
          {shown.text}
        </div>
      )}
    </div>
  );
}
