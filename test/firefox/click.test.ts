import { expect, onTestFinished, test } from 'vitest';
import { servePracticeSite } from '../../demo/server.ts';
import { launchFirefox } from './driver.ts';

test('a toolbar click outlines the page and shows its table', async () => {
  const site = await servePracticeSite();
  const { browser, pressToolbarButton, popupText } = await launchFirefox();
  onTestFinished(async () => {
    await browser.close();
    await site.close();
  });
  const page = await browser.newPage();
  await page.goto(site.url);
  await pressToolbarButton();
  await expect.poll(popupText, { timeout: 30_000 }).toMatch(/12 records.*Wool throwKiln Eleven€49\.00/);
  // Only the overlay's bar can be hit there; its host is the one element outside the body.
  await expect
    .poll(() =>
      page.evaluate(
        () => document.elementFromPoint(innerWidth / 2, innerHeight - 35)?.parentElement?.localName,
      ),
    )
    .toBe('html');
});
