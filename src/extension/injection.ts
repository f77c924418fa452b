// Wraps each call into a tab in a timeout, because a page whose own scripts never yield would never answer.
import browser, { type Scripting } from 'webextension-polyfill';
import { withDeadline } from '../network/deadline.ts';
import { t } from './text.ts';

/** Capturing the largest page that Gleaner accepts takes a few seconds, after up to six of waiting for it to settle. */
const TAB_TIMEOUT_MS = 25_000;

export function withTabTimeout<Result>(answer: Promise<Result>): Promise<Result> {
  const seconds = TAB_TIMEOUT_MS / 1000;
  return withDeadline(
    answer,
    TAB_TIMEOUT_MS,
    t('The page did not respond for {seconds} seconds. A script or a dialog of its own is keeping it busy.', {
      seconds,
    }),
  );
}

export function runScript(injection: Scripting.ScriptInjection): Promise<Scripting.InjectionResult[]> {
  return withTabTimeout(browser.scripting.executeScript(injection));
}

/** The path needs its leading slash, or Firefox resolves it against the calling page. */
export function injectFile(tabId: number, file: string): Promise<Scripting.InjectionResult[]> {
  return runScript({ target: { tabId }, files: [`/${file}`] });
}

export function injectCss(tabId: number, css: string): Promise<void> {
  return withTabTimeout(browser.scripting.insertCSS({ target: { tabId }, css }));
}

export function sendToTab(tabId: number, message: unknown): Promise<unknown> {
  return withTabTimeout(browser.tabs.sendMessage(tabId, message, { frameId: 0 }));
}
