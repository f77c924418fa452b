// Interface text. It is written in English where it is used, and the build collects it into `_locales`.
import browser from 'webextension-polyfill';
import { messageKey } from './message-key.ts';

type Values = Record<string, string | number>;

/** `english` must be a literal, or the build cannot find it. `{name}` stands for a value. */
export function t(english: string, values: Values = {}): string {
  // After an update, a content script that is still running has lost its extension.
  const message = (browser.runtime?.id && browser.i18n.getMessage(messageKey(english))) || english;
  return message.replace(
    /\{(\w+)\}/g,
    (placeholder, name: string) => values[name]?.toLocaleString() ?? placeholder,
  );
}

export function counted(count: number, one: string, many: string, values: Values = {}): string {
  return t(count === 1 ? one : many, { count, ...values });
}

export function formatRecordCount(count: number): string {
  return counted(count, '1 record', '{count} records');
}

/** With the year only if it is not this one. */
export function formatTime(milliseconds: number): string {
  const date = new Date(milliseconds);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return date.toLocaleString(undefined, {
    year,
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
  });
}

export function formatSize(bytes: number): string {
  const [unit, size] = bytes >= 1e6 ? ['megabyte', bytes / 1e6] : ['kilobyte', Math.ceil(bytes / 1e3)];
  return size.toLocaleString(undefined, { style: 'unit', unit, maximumFractionDigits: 1 });
}
