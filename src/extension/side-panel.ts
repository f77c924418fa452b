import browser from 'webextension-polyfill';

/**
 * Call this before any `await` in a click's handler, while the browser still counts it as a user action.
 * https://developer.mozilla.org/en-US/docs/Mozilla/Add-ons/WebExtensions/User_actions
 */
export function openSidePanel(windowId: number): Promise<void> {
  return import.meta.env.MODE === 'firefox'
    ? browser.sidebarAction.open()
    : chrome.sidePanel.open({ windowId });
}
