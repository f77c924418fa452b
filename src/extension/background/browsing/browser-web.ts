// The web as the background worker reaches it, with the user's own session.

import browser from 'webextension-polyfill';
import type { Web } from '../../../jobs/collecting/web.ts';
import { asArrival, fetchOutcome } from '../../../network/outcome.ts';
import { SteeredTab } from './steered-tab.ts';

/** The browser stops a worker that has not called it for 30 seconds. */
const KEEP_ALIVE_MS = 15_000;

/** A wait is taken in naps, so that a pause is obeyed within this time. */
const NAP_MS = 200;

export async function keepingAlive<Result>(work: () => Promise<Result>): Promise<Result> {
  const timer = setInterval(() => void browser.runtime.getPlatformInfo(), KEEP_ALIVE_MS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
  }
}

/** With no tabs. Once the signal is aborted, `sleep` rejects. */
export function fetchingWeb(signal?: AbortSignal): Web {
  return {
    fetch: async (url) => asArrival(await fetchOutcome(url, {})),
    now: () => Date.now(),
    async sleep(milliseconds) {
      const deadline = Date.now() + milliseconds;
      while (Date.now() < deadline && !signal?.aborted)
        await new Promise((resolve) => setTimeout(resolve, Math.min(NAP_MS, deadline - Date.now())));
      signal?.throwIfAborted();
    },
  };
}

/** Lends some work a web with tabs, which are opened when needed and closed afterwards. */
export async function withTabs<Result>(
  inWindow: boolean,
  work: (web: Web, listing: SteeredTab) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const tabs = { listing: new SteeredTab(inWindow), details: new SteeredTab(false) };
  try {
    return await work({ ...fetchingWeb(signal), tab: (use) => tabs[use] }, tabs.listing);
  } finally {
    await Promise.all([tabs.listing.close(), tabs.details.close()]);
  }
}
