// A watch's news reaches standard output and its webhooks in the end, whatever they and the clock do.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { type RunOptions, workspace } from '../support/cli.ts';
import { namesUpTo, serveListing } from '../support/listing.ts';
import { serveWatched, shiftClock } from '../support/site.ts';

/** Standard output is a pipe whose reader has gone. */
const CLOSED_PIPE = { shell: 'rm -f pipe; mkfifo pipe; exec 3<>pipe >pipe 3<&-' };

async function setUp() {
  const [site, { run, path }] = [await serveWatched(), workspace()];
  const watch = (flags: string[] = [], options?: RunOptions) =>
    run(['watch', site.url, '--state', 'state', ...flags], '', options);
  await watch();
  const readState = () => readFileSync(path(`state/${readdirSync(path('state'))[0]}`), 'utf8');
  return { site, watch, readState };
}

test('an alert that could not be printed still reaches the webhook, and is printed once by the next run', async () => {
  const { site, watch } = await setUp();
  const flags = ['--webhook', `${site.url}/hook`];
  site.count++;
  expect(await watch(flags, CLOSED_PIPE)).toMatchObject({
    status: 1,
    errors: expect.stringContaining('The next run will print'),
  });
  expect(site.posts).toHaveLength(1);
  site.status = 503;
  expect((await watch(flags)).out).toContain('1 new');
  expect([(await watch(flags)).out, site.posts.length]).toEqual(['', 1]);
});

test('under --json, an unprinted alert and a new one make one object', async () => {
  const { site, watch } = await setUp();
  site.count += 1;
  await watch(['--json'], CLOSED_PIPE);
  site.count += 2;
  expect((await watch(['--json'])).lines).toMatchObject([
    { alert: true, summary: '1 new; 2 new', records: { added: { length: 3 } } },
  ]);
});

test("a webhook's password is never shown or stored, and correcting it delivers what was refused", async () => {
  const { site, watch, readState } = await setUp();
  const withPassword = (password: string) => [
    '--json',
    '--webhook',
    site.url.replace('//', `//ann:${password}@`),
  ];
  Object.assign(site, { count: 5, hookStatus: 401 });
  const { status, out, errors } = await watch(withPassword('mistyped'));
  expect(status).toBe(1);
  expect(out + errors + readState()).not.toContain('mistyped');
  site.hookStatus = 200;
  expect((await watch(withPassword('right'))).status).toBe(0);
  expect(site.posts[1]).toMatchObject({
    authorization: `Basic ${btoa('ann:right')}`,
    body: site.posts[0].body,
  });
});

test.each([
  ['its time has passed', 1],
  ['the clock is put back', -365],
])("a webhook's Retry-After holds across runs, until %s", async (_, days) => {
  const { site, watch } = await setUp();
  const flags = ['--webhook', `${site.url}/hook`];
  Object.assign(site, { count: 5, hookStatus: 429 });
  await watch(flags);
  site.hookStatus = 200;
  expect([(await watch(flags)).status, site.posts.length]).toEqual([1, 1]);
  expect([(await watch(flags, { preload: shiftClock(days) })).status, site.posts.length]).toEqual([0, 2]);
});

test("a page's Retry-After does not outlast a clock that is put back", async () => {
  const { site, watch } = await setUp();
  site.status = 429;
  await watch([], { preload: shiftClock(365) });
  site.status = 200;
  expect((await watch(['--json'])).lines[0].state).toBe('ok');
});

test.each([365, 1 / 48])('nor does the wait of a collection that was stopped %d days ahead', async (days) => {
  const [listing, { run }] = [await serveListing(10, 5), workspace()];
  onTestFinished(listing.close);
  const args = ['collect', listing.url, '--delay', '0', '--state', 'run', '--json'];
  listing.intercept = (path, response) =>
    path.endsWith('=2') && response.writeHead(429, { 'retry-after': '600' }).end();
  const stopWhenWaiting = `
    const timers = require('node:timers/promises');
    const { setTimeout } = timers;
    timers.setTimeout = (ms, ...rest) => (ms > 500000 && process.kill(process.pid, 'SIGHUP'), setTimeout(ms, ...rest));
    require('node:module').syncBuiltinESMExports();`;
  expect((await run(args, '', { preload: shiftClock(days) + stopWhenWaiting })).errors).toContain('Stopped.');
  listing.intercept = () => undefined;
  expect((await run(args)).lines.map(({ data }) => data.Title)).toEqual(namesUpTo(10));
});
