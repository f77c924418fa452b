import browser from 'webextension-polyfill';
import { askBackground } from '../../ask-background.ts';
import { forSites } from '../../permissions.ts';
import type { NewWatch } from '../../store/watches.ts';

/** Call it first thing in a click's handler: Firefox asks only then, and Chromium's prompt closes the popup. */
export async function addWatches(watches: NewWatch[]): Promise<boolean> {
  const added = askBackground({ type: 'add-watches', watches });
  const isGranted = await allow(watches.map(({ url }) => url));
  await added;
  if (!isGranted)
    await askBackground({ type: 'act-on-watches', ids: watches.map(({ id }) => id), action: 'delete' });
  return isGranted;
}

export function allow(urls: readonly string[]): Promise<boolean> {
  return browser.permissions.request(forSites(urls));
}
