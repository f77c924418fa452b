// Translates and formats interface text. Callers write it in English, and the build collects it into `_locales`.
import { MessageFormatter, pluralTypeHandler } from '@ultraq/icu-message-formatter';
import browser from 'webextension-polyfill';
import { messageKey, pluralMessage } from './message-key.ts';

type MessageValues = Record<string, string | number>;

function translate(english: string): string {
  // After an update, a content script that is still running has lost its extension.
  return (browser.runtime?.id && browser.i18n.getMessage(messageKey(english))) || english;
}

function formatMessage(message: string, language: string, values: MessageValues): string {
  // The formatter's own `format` would neither group digits nor ever empty its cache.
  const formatter = new MessageFormatter(language, { plural: pluralTypeHandler });
  const parts: unknown[] = formatter.process(message, values).flat(Infinity);
  return parts.map((part) => (typeof part === 'number' ? part.toLocaleString() : part)).join('');
}

/** Translates a text and fills in each `{name}`. The text must be a literal, or the build cannot find it. */
export function t(english: string, values: MessageValues = {}): string {
  try {
    // A translation gives its own language tag as the translation of "en".
    return formatMessage(translate(english), translate('en'), values);
  } catch (error) {
    console.warn(`The translation of "${english}" is malformed.`, error);
    return formatMessage(english, 'en', values);
  }
}

/** Translates a text that depends on a count. Both forms must be literals. */
export function counted(count: number, one: string, many: string, values: MessageValues = {}): string {
  return t(pluralMessage(one, many), { ...values, count });
}

export function formatRecordCount(count: number): string {
  return counted(count, '1 record', '{count} records');
}

/** Formats a date and time, with the year only if it is not the current one. */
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
