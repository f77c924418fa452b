// An event as each chat service takes it: within its limits, and with page text unable to mention or format anything.

import { shorten } from '../../core/page/text.ts';
import type { Alert, WebhookKind } from '../model/alert.ts';
import type { WebhookRequest } from '../model/ports.ts';

/** An alert's id is the same on every attempt, so that a receiver can drop repeats. */
export type WebhookMessage = Omit<Alert, 'job' | 'isNotified' | 'deliveries'>;

/** Discord's message and Slack's section, in characters; ntfy's message, in bytes, since at 4,096 it becomes a file. */
const LIMITS = { discord: 2000, slack: 3000, ntfy: 4095 };

/** Slack allows a webhook one message a second. */
const SLACK_PAUSE_MS = 1000;

/** A line is cut here, so that the counts leave room for the first items. */
const MAX_LINE = 300;

export function detectWebhookKind(address: string): WebhookKind {
  const { hostname, pathname } = new URL(address);
  if (hostname === 'hooks.slack.com') return 'slack';
  if (/^\/api(?:\/v\d+)?\/webhooks\//.test(pathname)) return 'discord';
  return hostname.split('.').includes('ntfy') ? 'ntfy' : 'json';
}

/** Joins the counts, then as many details as fit, then how many did not. */
export function fitLines(
  head: readonly string[],
  details: readonly string[],
  limit: number,
  sizeOf = (text: string): number => text.length,
): string {
  const more = (count: number): string[] => (count > 0 ? [`…and ${count} more`] : []);
  let room = limit - sizeOf([...head, ...more(details.length)].join('\n'));
  const count = details.findIndex((detail) => (room -= sizeOf(detail) + 1) < 0);
  const kept = count < 0 ? details : details.slice(0, count);
  return [...head, ...kept, ...more(details.length - kept.length)].join('\n');
}

export function buildRequest(kind: WebhookKind, url: string, message: WebhookMessage): WebhookRequest {
  const { id, title, headline, details, at } = message;
  const linesAs = (escape: (text: string) => string): [string[], string[]] => {
    const line = (text: string): string => escape(shorten(text.replace(/\p{Cc}/gu, ' '), MAX_LINE));
    return [[line(`${headline} · ${title}`), line(message.url)], details.map(line)];
  };
  const json = (body: object): WebhookRequest => ({
    url,
    headers: { 'content-type': 'application/json', 'x-gleaner-event': id },
    body: JSON.stringify(body),
  });
  if (kind === 'discord') {
    const escape = (text: string): string =>
      text
        .split(/(https?:\/\/[\w./?=&%-]+)/)
        .map((part, index) =>
          index % 2 ? part : part.replace(/[\\*_~`|<>[\]]|^[#-]/g, '\\$&').replaceAll('@', '@\u200b'),
        )
        .join('');
    // Without `wait`, Discord answers with success even for a message that it then drops.
    const address = new URL(url);
    address.searchParams.set('wait', 'true');
    // The flag suppresses link previews.
    const body = {
      content: fitLines(...linesAs(escape), LIMITS.discord),
      allowed_mentions: { parse: [] },
      flags: 4,
    };
    return { ...json(body), url: address.href };
  }
  if (kind === 'slack') {
    const text = fitLines(
      ...linesAs((line) => line.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')),
      LIMITS.slack,
    );
    const blocks = [{ type: 'section', text: { type: 'plain_text', text, emoji: false } }];
    return { ...json({ text, mrkdwn: false, unfurl_links: false, blocks }), pauseMs: SLACK_PAUSE_MS };
  }
  if (kind === 'ntfy') {
    const body = fitLines(
      ...linesAs((line) => line),
      LIMITS.ntfy,
      (text) => new TextEncoder().encode(text).length,
    );
    return {
      url,
      headers: {
        'content-type': 'text/plain; charset=utf-8',
        click: new URL(message.url).href,
        'x-gleaner-event': id,
      },
      body,
    };
  }
  return json({
    id,
    kind: message.kind,
    title,
    url: message.url,
    at: new Date(at).toISOString(),
    headline,
    details,
  });
}
