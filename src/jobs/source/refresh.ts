// Tells a refresh that is a redirect from one that reloads a page, or ends a session.

import { sumOf } from '../../core/iterables.ts';
import { isWebAddress, resolveUrl } from '../../core/page/addresses.ts';
import { NO_NODE, type Page } from '../../core/page/page.ts';
import { closest } from '../../core/page/tree.ts';

/** Nobody is meant to read a page that leaves this soon. "You will be redirected in 5 seconds" is the usual notice. */
const MAX_BRIEF_SECONDS = 5;
/** A longer delay is a session's time limit, and following it could sign the user out. */
const MAX_NOTICE_SECONDS = 60;
/** A notice that a page has moved is a sentence or two. */
const MAX_NOTICE_LENGTH = 200;

interface Refresh {
  seconds: number;
  /** As it is written. It is empty if the page reloads itself. */
  address: string;
}

/** Returns the address that a `Refresh` header or a meta tag sends the reader on to, if the page is only a stop. */
export function findRefreshTarget(page: Page, header = ''): string | undefined {
  const sent = parseRefresh(header);
  const refresh = sent ?? findMetaRefresh(page);
  if (!refresh || refresh.seconds > MAX_NOTICE_SECONDS) return undefined;
  const target = refresh.address ? resolveUrl(refresh.address, sent ? page.url : page.base) : page.url;
  if (!isWebAddress(target)) return undefined;
  const isNotice = (): boolean =>
    sumOf(page.nodes, ({ text, hidden }) => (hidden ? 0 : text.trim().length)) <= MAX_NOTICE_LENGTH;
  // A bare page that reloads itself at once has set a cookie, and shows its content the second time.
  if (target.split('#')[0] === page.url.split('#')[0])
    return refresh.seconds <= MAX_BRIEF_SECONDS && isNotice() ? page.url : undefined;
  return refresh.seconds <= MAX_BRIEF_SECONDS || isNotice() ? target : undefined;
}

/** The first valid tag counts. One in `noscript` is meant for other browsers, and one in a frame for that frame. */
function findMetaRefresh(page: Page): Refresh | undefined {
  for (const [id, { tag, attributes }] of page.nodes.entries()) {
    if (tag !== 'meta' || attributes['http-equiv']?.toLowerCase() !== 'refresh') continue;
    const refresh = parseRefresh(attributes.content ?? '');
    if (refresh && closest(page, id, (node) => /^(?:noscript|i?frame)$/.test(node.tag)) === NO_NODE)
      return refresh;
  }
  return undefined;
}

/** Follows https://html.spec.whatwg.org/multipage/semantics.html#shared-declarative-refresh-steps */
function parseRefresh(content: string): Refresh | undefined {
  const [start, delay] = /^\s*([\d.]+)(?=[\s;,]|$)\s*[;,]?\s*(?:url\s*=\s*)?/i.exec(content) ?? [];
  if (start === undefined) return undefined;
  const rest = content.slice(start.length);
  return {
    seconds: Number.parseInt(delay) || 0,
    address: /^['"]/.test(rest) ? rest.split(rest[0])[1] : rest,
  };
}
