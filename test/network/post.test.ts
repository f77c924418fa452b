import { afterEach, expect, test, vi } from 'vitest';
import { buildRequest, type WebhookMessage } from '../../src/jobs/delivery/webhooks.ts';
import { post } from '../../src/network/post.ts';
import { times } from '../support/pages.ts';
import { serveWatched } from '../support/site.ts';

const MESSAGE: WebhookMessage = {
  id: 'e',
  kind: 'alert',
  title: 'Shop',
  url: 'https://shop.test/',
  at: 0,
  headline: '1 new',
  details: [],
};

afterEach(() => vi.useRealTimers());

test.each([
  ['ann:p%40ss%3Aw%C3%B6rd', 'ann:p@ss:wörd'],
  [':100%', ':100%'],
  ['token', 'token:'],
])('%s@ becomes Basic authentication', async (written, meant) => {
  const site = await serveWatched();
  expect(await post(buildRequest('json', site.url.replace('//', `//${written}@`), MESSAGE))).toBeUndefined();
  expect(site.posts[0].authorization).toBe(`Basic ${Buffer.from(meant).toString('base64')}`);
});

test('a failure names neither the password nor the path', async () => {
  const failure = await post(buildRequest('discord', 'https://ann:secret@HOOK.test/secret', MESSAGE), (url) =>
    Promise.reject(new TypeError(`No way to ${url}`)),
  );
  expect(failure).toEqual({ error: 'The webhook could not be reached: No way to its address.' });
});

test('Slack gets one message a second, and holds up no other webhook', async () => {
  vi.useFakeTimers({ now: 0 });
  const sent: string[] = [];
  const send = async (url: string) => (sent.push(`${new URL(url).hostname} ${Date.now()}`), new Response());
  const posts = (['slack', 'slack', 'slack', 'json'] as const).map((kind) =>
    post(buildRequest(kind, `https://${kind}/`, MESSAGE), send),
  );
  await Promise.all([...posts, vi.runAllTimersAsync()]);
  expect(sent.toSorted()).toEqual(['json 0', 'slack 0', 'slack 1000', 'slack 2000']);
});

test('Discord is asked to confirm, in the same thread', () => {
  const hook = 'https://discord.test/api/webhooks/1/a';
  expect(buildRequest('discord', `${hook}?thread_id=7&wait=false`, MESSAGE).url).toBe(
    `${hook}?thread_id=7&wait=true`,
  );
});

test('a message for ntfy fills 4,095 bytes and no more', () => {
  const details = times(200, () => 'é'.repeat(10));
  const sizes = times(30, (length) =>
    Buffer.byteLength(
      buildRequest('ntfy', 'https://ntfy.test/a', { ...MESSAGE, title: 'x'.repeat(length), details }).body,
    ),
  );
  expect(Math.max(...sizes)).toBeLessThanOrEqual(4095);
  expect(Math.max(...sizes)).toBeGreaterThan(4090);
});
