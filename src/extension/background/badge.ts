import browser, { type Tabs } from 'webextension-polyfill';
import { database } from '../store/database.ts';
import { t } from '../text.ts';

/** The badge has room for three characters. */
const MAX_COUNT = 99;

const COLOUR = '#b45309';

function textOf(count: number): string {
  return count > MAX_COUNT ? `${MAX_COUNT}+` : String(count);
}

/** For one tab. With no changes, the tab goes back to the badge that all tabs share. */
export async function showChangeCount({ id: tabId }: Tabs.Tab, count: number | 'new'): Promise<void> {
  const text = count === 'new' ? t('new') : count > 0 ? textOf(count) : null;
  await Promise.all([
    browser.action.setBadgeBackgroundColor({ tabId, color: COLOUR }),
    browser.action.setBadgeText({ tabId, text }),
  ]);
}

/** For every tab that has no count of its own. */
export async function showUnreadCount(): Promise<void> {
  const count = await (await database()).countFromIndex('alerts', 'unread', 1);
  await Promise.all([
    browser.action.setBadgeBackgroundColor({ color: COLOUR }),
    browser.action.setBadgeText({ text: count > 0 ? textOf(count) : '' }),
  ]);
}
