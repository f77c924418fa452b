import browser from 'webextension-polyfill';

/** Must be called before any `await` in the handler of a click, while the browser still credits the user with it. */
export function openSidePanel(windowId: number): Promise<void> {
  return import.meta.env.MODE === 'firefox'
    ? browser.sidebarAction.open()
    : chrome.sidePanel.open({ windowId });
}
