// Injected into a tab that a watch has opened, to capture it for the background worker.
import { captureLive } from '../../capture/live.ts';
import { messageOf } from '../../core/errors.ts';
import { pageAsJson } from '../../core/page/json.ts';
import { finish } from '../../core/task.ts';
import { settled } from './settle.ts';

export type Probe = (scrolls: boolean) => Promise<{ status: number; page: string } | { error: string }>;

/** Enough for what loads as it comes into view, and an end for a feed that has none. */
const MAX_SCROLLS = 4;

const probe: Probe = async (scrolls) => {
  await settled();
  for (
    let count = 0;
    scrolls && count < MAX_SCROLLS && scrollY + innerHeight < document.documentElement.scrollHeight;
    count++
  ) {
    scrollTo(0, document.documentElement.scrollHeight);
    await settled();
  }
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  try {
    return {
      status: navigation?.responseStatus ?? 0,
      page: pageAsJson(finish(captureLive(document, { withBoxes: false })).page),
    };
  } catch (error) {
    return { error: messageOf(error) };
  }
};

Object.assign(globalThis, { gleanerProbe: probe });
