import { chromium } from 'playwright-core';
import { findTestBrowser, LOOPBACK_ONLY } from '../../scripts/browser.ts';

/** Loads each page with no network, and calls the `measure` of a bundled module in it. */
export async function measureInChromium<Result>(pages: readonly string[], bundle: string): Promise<Result[]> {
  const browser = await chromium.launch({ executablePath: findTestBrowser(), args: [LOOPBACK_ONLY] });
  try {
    const tab = await browser.newPage({ viewport: { width: 1366, height: 768 }, bypassCSP: true });
    const results: Result[] = [];
    for (const [index, html] of pages.entries()) {
      const address = `http://localhost/${index}`;
      await tab.unrouteAll();
      // Isolation gives the page a finer clock.
      const headers = {
        'content-type': 'text/html; charset=utf-8',
        'cross-origin-opener-policy': 'same-origin',
        'cross-origin-embedder-policy': 'require-corp',
      };
      await tab.route('**', (route) =>
        route.request().url() === address ? route.fulfill({ body: html, headers }) : route.abort('aborted'),
      );
      await tab.goto(address, { waitUntil: 'domcontentloaded' });
      results.push(await tab.evaluate<Result>(`${bundle}.measure()`));
    }
    return results;
  } finally {
    await browser.close();
  }
}
