import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Page, test as base } from '@playwright/test';
import { serve, servePracticeSite, type Site } from '../../demo/server.ts';
import { type Listing, serveListing } from '../support/listing.ts';
import { Driver } from './driver.ts';

/** Serves some HTML, or a file of another type, at a path, and returns its address. */
type Host = (path: string, body: string, type?: string) => string;

export const test = base.extend<{
  gleaner: Driver;
  /** Starts a browser with a new profile. */
  launch: (build?: string, flags?: string[]) => Promise<Driver>;
  site: Site;
  host: Host;
  listing: (count: number, size: number) => Promise<Listing>;
}>({
  async listing({}, use) {
    const served: Listing[] = [];
    await use(async (count, size) => served[served.push(await serveListing(count, size)) - 1]);
    await Promise.all(served.map(({ close }) => close()));
  },
  async launch({}, use) {
    const started: [Driver, string][] = [];
    await use(async (build, flags) => {
      const profile = mkdtempSync(join(tmpdir(), 'gleaner-profile-'));
      const driver = await new Driver(profile, flags, build).launch();
      started.push([driver, profile]);
      return driver;
    });
    for (const [driver, profile] of started) {
      await driver.context.close();
      rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    }
  },
  gleaner: async ({ launch }, use) => use(await launch()),
  async site({}, use) {
    const site = await servePracticeSite();
    await use(site);
    await site.close();
  },
  async host({}, use) {
    const files = new Map<string | undefined, { body: string; type: string }>();
    const site = await serve((request, response) => {
      const file = files.get(request.url);
      response.writeHead(file ? 200 : 404, { 'content-type': file?.type ?? 'text/plain' }).end(file?.body);
    });
    await use((path, body, type = 'text/html; charset=utf-8') => {
      files.set(path, { body, type });
      return site.url + path;
    });
    await site.close();
  },
});

export { expect } from '@playwright/test';

export async function downloadFrom(view: Page, act: () => Promise<void>) {
  const [download] = await Promise.all([view.waitForEvent('download'), act()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

export async function exportAs(view: Page, format: string) {
  await view.getByRole('button', { name: 'Other formats' }).click();
  return downloadFrom(view, () => view.getByRole('button', { name: new RegExp(`\\.${format}$`) }).click());
}
