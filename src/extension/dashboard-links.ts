// Builds and opens addresses within the dashboard.

import browser from 'webextension-polyfill';

export function linkTo(...parts: string[]): string {
  return `#${parts.map(encodeURIComponent).join('/')}`;
}

export function openDashboard(...parts: string[]): void {
  void browser.tabs.create({
    url: browser.runtime.getURL(`src/extension/ui/dashboard.html${linkTo(...parts)}`),
  });
}
