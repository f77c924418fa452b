// Reaches into the running extension from one of its pages, for the browser tests and the bench.
import type { Page } from 'playwright-core';

export function stored<Value>(view: Page, store: string): Promise<Value[]> {
  return view.evaluate(
    (name) =>
      new Promise<Value[]>((resolve) => {
        const opening = indexedDB.open('gleaner');
        opening.addEventListener('success', () => {
          const reading = opening.result.transaction(name).objectStore(name).getAll();
          reading.addEventListener('success', () => resolve(reading.result as Value[]));
          opening.result.close();
        });
      }),
    store,
  );
}

export function sendToWorker(view: Page, message: object): Promise<unknown> {
  return view.evaluate((sent) => chrome.runtime.sendMessage(sent), message);
}

export function pageWatch(url: string, id: string): object {
  const schedule = { minutes: 60, days: [0, 1, 2, 3, 4, 5, 6], from: 0, to: 24 };
  return {
    id,
    url,
    title: '',
    conditions: [],
    schedule,
    allowsWindow: false,
    subject: { kind: 'page' },
    expected: [],
  };
}

/** Stops the background worker in mid-step, and wakes a new one as its alarm would. */
export async function killWorker(view: Page): Promise<void> {
  const session = await view.context().newCDPSession(view);
  await session.send('ServiceWorker.enable');
  await session.send('ServiceWorker.stopAllWorkers');
  await session.detach();
  await view.evaluate(() => chrome.alarms.create('due', { when: Date.now() + 100, periodInMinutes: 0.02 }));
}
