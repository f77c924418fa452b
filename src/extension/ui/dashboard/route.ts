// The dashboard's place, kept in its address so that links and the Back button work.
import { signal } from '@preact/signals';
import browser from 'webextension-polyfill';

const read = (): string[] => location.hash.slice(1).split('/').filter(Boolean).map(decodeURIComponent);

export const route = signal(read());

addEventListener('hashchange', () => (route.value = read()));

export function linkTo(...parts: string[]): string {
  return `#${parts.map(encodeURIComponent).join('/')}`;
}

export function go(...parts: string[]): void {
  location.hash = linkTo(...parts);
}

export function openDashboard(...parts: string[]): void {
  void browser.tabs.create({
    url: browser.runtime.getURL(`src/extension/ui/dashboard.html${linkTo(...parts)}`),
  });
}
