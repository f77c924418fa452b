import { existsSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { findBrowser } from '../src/cli/browser/find-browser.ts';

/** Keeps a test browser off every host but this one; saved pages refer to real sites. */
export const LOOPBACK_ONLY = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost';

/** Returns the path of the installed browser, or else of the one that Playwright has downloaded. */
export function findTestBrowser(): string | undefined {
  return findBrowser() ?? (existsSync(chromium.executablePath()) ? chromium.executablePath() : undefined);
}
