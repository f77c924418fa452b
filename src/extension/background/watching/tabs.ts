// Loads a page in a tab of its own, for pages that scripts fill in.
import * as v from 'valibot';
import browser from 'webextension-polyfill';
import { InputError } from '../../../core/errors.ts';
import { parsePage } from '../../../core/page/schema.ts';
import type { Outcome } from '../../../core/watching/check.ts';
import { LOAD_TIMEOUT_MS, StatusError } from '../../../network/download.ts';
import { outcomeOfError } from '../../../network/outcome.ts';
import probeScript from '../../visit/probe.ts?iife';
import type { Probe } from '../../visit/probe.ts';

const POLL_MS = 250;

/** Session storage outlives the worker but not the browser, just as a tab's id does. */
const KEY = 'check-tab-';

const ReplySchema = v.union([
  v.object({ status: v.number(), page: v.string() }),
  v.object({ error: v.string() }),
]);

export async function isCheckTab(tabId: number | undefined): Promise<boolean> {
  return `${KEY}${tabId}` in (await browser.storage.session.get(`${KEY}${tabId}`));
}

/** Closes those that a worker left open when it was stopped. */
export async function closeStrayTabs(): Promise<void> {
  const keys = Object.keys(await browser.storage.session.get()).filter((key) => key.startsWith(KEY));
  await Promise.all(keys.map((key) => close(Number(key.slice(KEY.length)))));
}

async function close(tabId: number): Promise<void> {
  await browser.tabs.remove(tabId).catch(() => undefined);
  await browser.storage.session.remove(`${KEY}${tabId}`);
}

/** Polls, since each call to the browser also keeps the worker alive. Gives up without complaint on a page that never finishes. */
export async function loaded(tabId: number): Promise<void> {
  for (const deadline = Date.now() + LOAD_TIMEOUT_MS; Date.now() < deadline;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const { status, url } = await browser.tabs.get(tabId);
    if (status === 'complete' && url !== 'about:blank') return;
  }
}

/** A background tab runs scripts but loads nothing lazily; an unfocused window does both. */
export async function loadInTab(url: string, inWindow: boolean): Promise<Outcome> {
  let tabId: number | undefined;
  try {
    tabId = (
      inWindow
        ? (await browser.windows.create({ url, focused: false })).tabs?.[0]
        : await browser.tabs.create({ url, active: false })
    )?.id;
    if (tabId === undefined) throw new InputError('The browser would not open a tab.');
    await browser.storage.session.set({ [`${KEY}${tabId}`]: true });
    await browser.tabs.update(tabId, { muted: true });
    await loaded(tabId);
    // The browser withholds the address of a site that Gleaner may not read.
    if (!(await browser.tabs.get(tabId)).url)
      return {
        trouble: {
          status: 'signed-out',
          reason: 'It now leads to another site: it needs sign-in, or has moved.',
        },
      };
    return await Promise.race([
      capture(tabId, inWindow),
      timeOut(inWindow ? 2 * LOAD_TIMEOUT_MS : LOAD_TIMEOUT_MS),
    ]);
  } catch (error) {
    return outcomeOfError(error);
  } finally {
    if (tabId !== undefined) await close(tabId);
  }
}

async function capture(tabId: number, scrolls: boolean): Promise<Outcome> {
  await browser.scripting.executeScript({ target: { tabId }, files: [`/${probeScript}`] });
  const func = (scrolling: boolean): unknown =>
    (globalThis as typeof globalThis & { gleanerProbe: Probe }).gleanerProbe(scrolling);
  const [{ result }] = await browser.scripting.executeScript({ target: { tabId }, func, args: [scrolls] });
  if (!v.is(ReplySchema, result)) throw new InputError('The page could not be read.');
  if ('error' in result) throw new InputError(result.error);
  if (result.status >= 400) throw new StatusError(result.status);
  return { page: parsePage(JSON.parse(result.page)), validators: {} };
}

function timeOut(milliseconds: number): Promise<never> {
  return new Promise((_, reject) =>
    setTimeout(() => reject(new InputError('The page stopped responding.')), milliseconds),
  );
}
