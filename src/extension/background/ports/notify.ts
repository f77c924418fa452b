import browser from 'webextension-polyfill';
import { withDeadline } from '../../../network/deadline.ts';

/** A desktop's notification service answers at once, or has hung. */
const TIMEOUT_MS = 10_000;

/** Some Linux desktops read tags in a notification, and every system obeys the marks that reverse a line. */
function inert(text: string): string {
  return text
    .replace(/[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu, '')
    .replaceAll('<', '‹')
    .replaceAll('>', '›');
}

export async function notify(id: string, title: string, message: string): Promise<void> {
  const iconUrl = browser.runtime.getURL('icons/128.png');
  const shown = browser.notifications.create(id, {
    type: 'basic',
    iconUrl,
    title: inert(title),
    message: inert(message),
  });
  await withDeadline(shown, TIMEOUT_MS, 'The desktop did not show a notification.');
}
