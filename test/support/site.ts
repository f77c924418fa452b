import type { RequestListener } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { serve } from '../../demo/server.ts';
import { card, framed, repeat } from './pages.ts';

export const cardList = (count: number) => framed(repeat(count, (index) => card(index)));

/** Returns the address of a loopback server that lasts as long as the test. */
export async function serveForTest(listener: RequestListener) {
  const site = await serve(listener);
  onTestFinished(() => site.close());
  return site.url;
}

/** A list that a test can grow, and on the same server a webhook that records what it is sent. */
export async function serveWatched() {
  const site = {
    url: '',
    count: 4,
    status: 200,
    hookStatus: 200,
    requests: 0,
    posts: [] as { url?: string; authorization?: string; body: string }[],
  };
  site.url = await serveForTest((request, response) => {
    response.setHeader('retry-after', '600');
    if (request.method === 'POST')
      return void text(request).then((body) => {
        site.posts.push({ url: request.url, authorization: request.headers.authorization, body });
        if (site.hookStatus !== 429) response.removeHeader('retry-after');
        response.writeHead(site.hookStatus).end();
      });
    site.requests++;
    response.writeHead(site.status).end(cardList(site.count));
  });
  return site;
}

/** A script for `preload` that moves the process's clock. */
export const shiftClock = (days: number) =>
  `const { now } = Date; Date.now = () => now() + ${days} * 86400000;`;
