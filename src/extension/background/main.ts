import * as v from 'valibot';
import browser, { type Runtime, type Tabs } from 'webextension-polyfill';
import { FromContentSchema } from '../messages.ts';
import { openSidePanel } from '../side-panel.ts';
import { identify } from './senders.ts';

// Not `async`: that would answer every message, even one meant for a view.
browser.runtime.onMessage.addListener((message: unknown, from: Runtime.MessageSender) => {
  const sender = identify(from, { id: browser.runtime.id, root: browser.runtime.getURL('') });
  if (sender?.kind !== 'content' || !v.is(FromContentSchema, message)) return undefined;
  return showTable(sender.tab);
});

/** Firefox opens its sidebar only for a click in the extension's own pages, but may allow the popup. */
function showTable({ windowId = browser.windows.WINDOW_ID_CURRENT }: Tabs.Tab): Promise<boolean> {
  return openSidePanel(windowId)
    .catch(() => browser.action.openPopup())
    .then(
      () => true,
      () => false,
    );
}
