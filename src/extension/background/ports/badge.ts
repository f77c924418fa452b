import browser, { type Tabs } from 'webextension-polyfill';
import { alerts, groupNotices } from '../../store/alerts.ts';
import { database } from '../../store/database.ts';
import { t } from '../../text.ts';

/** The badge has room for three characters. */
const MAX_COUNT = 99;

/** Reading more unread alerts than this would cost time, and could hardly change what the badge shows. */
const MAX_READ = 1000;

const COLOUR = '#b45309';

function textOf(count: number): string {
  return count > MAX_COUNT ? `${MAX_COUNT}+` : String(count);
}

/** Sets one tab's badge. With no changes, the tab goes back to the badge that all tabs share. */
export async function showChangeCount({ id: tabId }: Tabs.Tab, count: number | 'new'): Promise<void> {
  const text = count === 'new' ? t('new') : count > 0 ? textOf(count) : null;
  await Promise.all([
    browser.action.setBadgeBackgroundColor({ tabId, color: COLOUR }),
    browser.action.setBadgeText({ tabId, text }),
  ]);
}

/** Sets the badge of every tab that has no count of its own. */
export async function showUnreadCount(): Promise<void> {
  const keys = await (await database()).getAllKeysFromIndex('alerts', 'unread', 1, MAX_READ);
  const count = groupNotices(await alerts.getMany(keys)).length;
  await Promise.all([
    browser.action.setBadgeBackgroundColor({ color: COLOUR }),
    browser.action.setBadgeText({ text: count > 0 ? textOf(count) : '' }),
  ]);
}
