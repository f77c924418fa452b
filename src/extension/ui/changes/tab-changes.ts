// Loads what the Changes tab shows about the open page.
import * as v from 'valibot';
import browser from 'webextension-polyfill';
import { toMatchPattern } from '../../../jobs/model/new-jobs.ts';
import { askBackground } from '../../ask-background.ts';
import { sendToTab } from '../../injection.ts';
import { type ToVisit, type VisitState, VisitStateSchema } from '../../messages.ts';
import { isRemembered } from '../../store/sites.ts';
import { type History, readHistory } from '../../store/versions.ts';
import { inWorker } from '../worker/client.ts';
import type { ChangeListing } from '../worker/history-tasks.ts';

export type TabChanges =
  | { status: 'unavailable' | 'private' | 'not-remembered' | 'not-saved' }
  | { status: 'failed'; reason: string }
  | { status: 'saved'; history: History; version: string; listed: ChangeListing | undefined };

/** Returns the visit's state, or undefined if the visit script is not running in the tab or could not save the page. */
export async function sendToVisitScript(tabId: number, message: ToVisit): Promise<VisitState | undefined> {
  const reply = await sendToTab(tabId, message).catch(() => undefined);
  return v.is(VisitStateSchema, reply) ? reply : undefined;
}

export async function loadTabChanges(tabId: number, url: string, isPrivate: boolean): Promise<TabChanges> {
  if (isPrivate) return { status: 'private' };
  if (!/^https?:/.test(url)) return { status: 'unavailable' };
  if (!(await isRemembered(url)) || !(await browser.permissions.contains({ origins: [toMatchPattern(url)] })))
    return { status: 'not-remembered' };
  const visit = await sendToVisitScript(tabId, { type: 'state' });
  const history = visit && (await readHistory(visit.url));
  if (!visit || !history?.versions.some(({ key }) => key === visit.version)) return { status: 'not-saved' };
  const { seen = visit.version } = history;
  return {
    status: 'saved',
    history,
    version: visit.version,
    listed: seen === visit.version ? undefined : await inWorker('listChanges', history, seen, visit.version),
  };
}

/**
 * Call this first in a click's handler. Firefox prompts only during a user action, and Chromium's prompt closes the
 * popup.
 * https://developer.mozilla.org/en-US/docs/Mozilla/Add-ons/WebExtensions/User_actions
 */
export async function rememberSites(sites: string[]): Promise<boolean> {
  const asked = askBackground({ type: 'remember', sites, on: true });
  const isGranted = await browser.permissions.request({ origins: sites });
  await asked;
  await askBackground({ type: 'remember', sites, on: isGranted });
  return isGranted;
}
