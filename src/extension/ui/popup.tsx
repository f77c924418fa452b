import browser from 'webextension-polyfill';
import type { HandOver } from '../messages.ts';
import { openSidePanel } from '../side-panel.ts';
import { App } from './app.tsx';
import { mount } from './mount.ts';
import { activeTab, TabLink } from './tab/tab-link.ts';

const link = new TabLink();

function dock(): void {
  void openSidePanel(link.tab?.windowId ?? browser.windows.WINDOW_ID_CURRENT).then(() => window.close());
}

mount(<App link={link} onDock={dock} />);

const tab = await activeTab();
// The click has just granted access to the tab. An open side panel needs only that, and takes over from the popup.
const handOver: HandOver = { type: 'hand-over', windowId: tab.windowId ?? browser.windows.WINDOW_ID_NONE };
const isDocked = await browser.runtime.sendMessage(handOver).catch(() => false);
if (isDocked === true) window.close();
else await link.attach(tab, true);
