// What the user does with alerts.
import browser from 'webextension-polyfill';
import { checked } from '../../../core/json.ts';
import type { RequestOf, ToVisit } from '../../messages.ts';
import { database } from '../../store/database.ts';
import { AlertSchema, watchNews } from '../../store/watches.ts';
import highlights from '../../visit/highlights.css?inline';
import visitScript from '../../visit/visit.ts?iife';
import { showUnreadCount } from '../badge.ts';
import { loaded } from '../browsing/own-tabs.ts';
import { changeAlerts } from './outbox.ts';

export async function actOnAlerts({ ids, action }: RequestOf<'act-on-alerts'>): Promise<void> {
  if (action === 'open') return openAlert(ids[0]);
  await changeAlerts(ids, (alert) => {
    if (action === 'retry')
      return {
        ...alert,
        due: 0,
        deliveries: alert.deliveries.map((delivery) => ({ ...delivery, attempts: 0 })),
      };
    return action === 'read' ? { ...alert, unread: 0 } : undefined;
  });
}

/** Opens an alert's page with its changes marked. Any other notification leads to the inbox. */
export async function openAlert(id: string): Promise<void> {
  const record = await (await database()).get('alerts', id);
  await browser.notifications.clear(id);
  if (record === undefined) {
    await browser.tabs.create({ url: browser.runtime.getURL('src/extension/ui/dashboard.html#inbox') });
    return;
  }
  const { url, marks } = checked(AlertSchema, record);
  await changeAlerts([id], (alert) => ({ ...alert, unread: 0 }));
  await showUnreadCount();
  watchNews.postMessage(undefined);
  const { id: tabId, windowId } = await browser.tabs.create({ url });
  if (windowId !== undefined) await browser.windows.update(windowId, { focused: true });
  // The user may close the tab, or the site send it elsewhere, and then there is nothing to mark.
  if (tabId !== undefined && marks.length > 0)
    await mark(tabId, { type: 'mark', groups: marks }).catch(() => undefined);
}

async function mark(tabId: number, message: ToVisit): Promise<void> {
  await loaded(tabId);
  await browser.scripting.insertCSS({ target: { tabId }, css: highlights });
  await browser.scripting.executeScript({ target: { tabId }, files: [`/${visitScript}`] });
  await browser.tabs.sendMessage(tabId, message, { frameId: 0 });
}
