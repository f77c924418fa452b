// Many watches in the real extension, with the background worker killed at random.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { serve } from '../../demo/server.ts';
import { killWorker, pageWatch, sendToWorker, stored } from '../../scripts/extension-probe.ts';
import { Driver } from '../../test/browser/driver.ts';
import { printTable } from '../part.ts';
import { Random } from '../random.ts';

const [FEW, SOME, MANY] = [100, 1000, 10_000];
const KILLS = 20;

/** One round of so few checks is over too soon to be timed well. */
const ROUNDS_OF_FEW = 5;

const POLL_MS = 100;

/** The size of everything stored, counting each record as its JSON and each snapshot by its bytes. */
function storedBytes(view: Page): Promise<number> {
  return view.evaluate(async () => {
    const settle = <Result>(request: IDBRequest<Result>): Promise<Result> =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const open = await settle(indexedDB.open('gleaner'));
    const all = await Promise.all(
      [...open.objectStoreNames].map((name) => settle(open.transaction(name).objectStore(name).getAll())),
    );
    open.close();
    let binary = 0;
    return (
      JSON.stringify(all, (_, value: unknown) =>
        value instanceof ArrayBuffer ? void (binary += value.byteLength) : value,
      ).length + binary
    );
  });
}

/** Copies the first few watches with their baselines, which spares the many a first check that is not timed. */
function copyWatches(view: Page, originals: string[], copies: string[]): Promise<void> {
  return view.evaluate(
    async ([from, to]) => {
      const settle = <Result>(request: IDBRequest<Result>): Promise<Result> =>
        new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
      const open = await settle(indexedDB.open('gleaner'));
      const transaction = open.transaction(['jobs', 'baselines'], 'readwrite');
      const [jobs, baselines] = [transaction.objectStore('jobs'), transaction.objectStore('baselines')];
      const read = (store: IDBObjectStore): Promise<object[]> =>
        Promise.all(from.map((id) => settle(store.get(id) as IDBRequest<object>)));
      const [records, pages] = [await read(jobs), await read(baselines)];
      for (const [index, id] of to.entries()) {
        jobs.put({ ...records[index % from.length], id }, id);
        baselines.put(pages[index % from.length], id);
      }
      await new Promise((resolve) => transaction.addEventListener('complete', resolve));
      open.close();
    },
    [originals, copies],
  );
}

export async function reportWatches(): Promise<void> {
  const server = { price: 10, requests: 0, events: new Set<unknown>() };
  const site = await serve((request, response) => {
    if (request.method === 'POST') server.events.add(request.headers['x-gleaner-event']);
    else server.requests++;
    response
      .writeHead(200, { 'content-type': 'text/html' })
      .end(`<title>Page</title><h1>Item ${request.url}</h1><p>Now €${server.price}</p>`);
  });
  const profile = mkdtempSync(join(tmpdir(), 'gleaner-profile-'));
  const gleaner = await new Driver(profile).launch();
  try {
    await gleaner.approve();
    const view = await gleaner.dashboard('settings');
    await view.getByLabel('Address of a webhook').fill(`${site.url}/hook`);
    await view.getByRole('button', { name: 'Add webhook' }).click();
    await view.getByRole('button', { name: 'Send a test' }).waitFor();
    const ids = Array.from({ length: MANY }, (_, index) => `w${index}`);
    const isIdle = async (): Promise<boolean> =>
      [
        ...(await stored<{ due?: number }>(view, 'jobs')),
        ...(await stored<{ due?: number }>(view, 'alerts')),
      ].every(({ due = Infinity }) => due > Date.now());
    /** Milliseconds for each check. */
    const round = async (count: number, message: object, kills = 0): Promise<number> => {
      const [started, first, random] = [performance.now(), server.requests, new Random(1)];
      await sendToWorker(view, message);
      for (const at of Array.from({ length: kills }, () => random.between(1, count - 1)).toSorted(
        (a, b) => a - b,
      )) {
        while (server.requests - first < at) await sleep(1);
        await killWorker(view);
      }
      while (server.requests - first < count) await sleep(1);
      const elapsed = performance.now() - started;
      while (!(await isIdle())) await sleep(POLL_MS);
      console.error(`${count} checks took ${(elapsed / count).toFixed(1)} ms each.`);
      return elapsed / count;
    };
    const add = (from: number, to: number): Promise<number> =>
      round(to - from, {
        type: 'add-jobs',
        jobs: ids.slice(from, to).map((id) => pageWatch(`${site.url}/${id}`, id)),
      });
    const checkAll = (count: number, kills = 0): Promise<number> =>
      round(count, { type: 'act-on-jobs', ids: ids.slice(0, count), action: 'run' }, kills);
    const timeFew = async (): Promise<number> => {
      let total = 0;
      for (let count = 0; count < ROUNDS_OF_FEW; count++) total += await checkAll(FEW);
      return total / ROUNDS_OF_FEW;
    };

    // The few are timed before and after the many, so that a drift in the machine's speed favours neither.
    await add(0, FEW);
    const fewBefore = await timeFew();
    await copyWatches(view, ids.slice(0, FEW), ids.slice(FEW));
    const before = await storedBytes(view);
    const many = await checkAll(MANY);
    const growth = (await storedBytes(view)) / before;
    await sendToWorker(view, { type: 'delete-jobs', ids: ids.slice(FEW) });
    const fewAfter = await timeFew();

    await add(FEW, SOME);
    server.price++;
    await checkAll(SOME, KILLS);
    const alerts = await stored<{ job: string }>(view, 'alerts');
    printTable([
      {
        measure: 'Time for a check with 10,000 watches, against 100',
        result: (2 * many) / (fewBefore + fewAfter),
      },
      {
        measure: 'The same with 100 watches afterwards, against before: the noise',
        result: fewAfter / fewBefore,
      },
      { measure: 'Stored bytes after 10,000 checks of unchanged pages, against before', result: growth },
      {
        measure: `1,000 changed pages, with the worker killed ${KILLS} times: alerts in the inbox, and watches that have one`,
        result: `${alerts.length}, ${new Set(alerts.map(({ job }) => job)).size}`,
      },
      { measure: 'Distinct event ids that reached the webhook', result: String(server.events.size) },
    ]);
  } finally {
    await gleaner.context.close();
    await site.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}
