// Implements `npm start`. It serves the practice site, and opens a browser on it with Gleaner loaded and pinned.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { servePracticeSite } from '../demo/server.ts';
import { drawTable } from '../src/cli/output/terminal.ts';
import { canSandbox, findBrowser } from '../src/cli/browser/find-browser.ts';
import { messageOf } from '../src/core/errors.ts';
import { findRegions, readPage } from '../src/index.ts';

/** Every run uses this port if it is free, so that what the profile has stored for the site still applies. */
const USUAL_PORT = 4871;

const EXTENSION = realpathSync('dist/chrome');
const PROFILE = resolve('.profile');

/** Chromium names an unpacked extension by a hash of its path, written with the letters a to p. */
function extensionId(): string {
  const path = Buffer.from(EXTENSION, process.platform === 'win32' ? 'utf16le' : 'utf8');
  const digits = createHash('sha256').update(path).digest('hex').slice(0, 32);
  return digits.replace(/./g, (digit) => 'abcdefghijklmnop'[Number.parseInt(digit, 16)]);
}

function prepareProfile(): void {
  const preferences = join(PROFILE, 'Default', 'Preferences');
  if (existsSync(preferences)) return;
  mkdirSync(join(PROFILE, 'Default'), { recursive: true });
  writeFileSync(preferences, JSON.stringify({ extensions: { pinned_extensions: [extensionId()] } }));
}

/**
 * Settles when the user closes the browser. Branded Chrome ignores `--load-extension`, so a debugging pipe loads
 * Gleaner.
 * https://groups.google.com/a/chromium.org/g/chromium-extensions/c/1-g8EFx2BBY
 */
function browse(program: string, url: string): Promise<void> {
  prepareProfile();
  const flags = [
    `--user-data-dir=${PROFILE}`,
    '--no-first-run',
    '--no-default-browser-check',
    '--remote-debugging-pipe',
    '--enable-unsafe-extension-debugging',
    // Otherwise the pipe makes sites take the user for a robot.
    '--disable-blink-features=AutomationControlled',
    ...(canSandbox() ? [] : ['--no-sandbox']),
  ];
  const browser = spawn(program, [...flags, url], { stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] });
  const [commands, replies] = [browser.stdio[3] as Writable, browser.stdio[4] as Readable];
  return new Promise((done, fail) => {
    let isLoaded = false;
    const onEnd = (): void => (isLoaded ? done() : fail(new Error('it closed before Gleaner was loaded')));
    browser.on('error', fail).on('exit', onEnd);
    for (const pipe of [commands, replies]) pipe.on('error', onEnd);
    replies.once('data', (reply: Buffer) => {
      isLoaded = reply.includes('"result"');
      if (isLoaded)
        console.log(
          `The practice site is at ${url}. Click Gleaner's toolbar button there.\nClose the browser to stop.`,
        );
      else browser.kill();
    });
    commands.write(
      `${JSON.stringify({ id: 1, method: 'Extensions.loadUnpacked', params: { path: EXTENSION } })}\0`,
    );
  });
}

async function showWithoutBrowser(url: string, reason: string): Promise<void> {
  const [{ table }] = findRegions(readPage(await (await fetch(url)).text(), { url }));
  console.log(`${reason}, so here is the table that Gleaner extracts from the practice shop:

${await drawTable(table, process.stdout.columns || 120)}
To use the extension, open chrome://extensions in Chrome, Chromium or Edge, turn on "Developer mode",
click "Load unpacked", and choose ${EXTENSION}`);
}

const site = await servePracticeSite(USUAL_PORT).catch(() => servePracticeSite());
const program = findBrowser();
const hasDisplay =
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
if (!hasDisplay) await showWithoutBrowser(site.url, 'There is no display');
else if (!program) await showWithoutBrowser(site.url, 'No Chrome, Chromium or Edge was found');
else
  await browse(program, site.url).catch((error: unknown) =>
    showWithoutBrowser(site.url, `${program} could not be used (${messageOf(error)})`),
  );
await site.close();
