// Tells a refresh that is a redirect from one that reloads a page, or ends a session.
import { sumOf } from '../core/iterables.ts';
import { isWebAddress, resolveUrl } from '../core/page/addresses.ts';
import { NO_NODE, type Page } from '../core/page/page.ts';
import { closest } from '../core/page/tree.ts';
import { RedirectError } from './download.ts';
import { escapeRawBytes } from './headers.ts';

/** Nobody is meant to read a page that leaves this soon. "You will be redirected in 5 seconds" is the usual notice. */
const MAX_BRIEF_SECONDS = 5;
/** A longer delay is a session's time limit, and following it could sign the user out. */
const MAX_NOTICE_SECONDS = 60;
/** A notice that a page has moved is a sentence or two. */
const MAX_NOTICE_LENGTH = 200;
/** Real sites chain two or three, and each load has a time limit of its own. */
const MAX_REFRESHES = 5;

interface Refresh {
  seconds: number;
  /** As it is written. It is empty if the page reloads itself. */
  address: string;
}

/** Loads an address, and then each one that a refresh leads to. Returns the last result. */
export async function followRefreshes<Loaded extends { page: Page; refreshHeader: string | null }>(
  first: string,
  load: (url: string, isRefreshed: boolean) => Promise<Loaded>,
): Promise<Loaded> {
  for (let [url, refreshes] = [first, 0]; refreshes <= MAX_REFRESHES; refreshes++) {
    const loaded = await load(url, refreshes > 0);
    const target = findRefreshTarget(loaded.page, loaded.refreshHeader);
    if (!target) return loaded;
    url = target;
  }
  throw new RedirectError('The page redirects without end.');
}

/** Returns the address that a `Refresh` header or a meta tag sends the reader on to, if the page is only a stop. */
export function findRefreshTarget(page: Page, header: string | null = null): string | undefined {
  const sent = parseRefresh(escapeRawBytes(header ?? ''));
  const refresh = sent ?? findMetaRefresh(page);
  if (!refresh || refresh.seconds > MAX_NOTICE_SECONDS) return undefined;
  const target = resolveUrl(refresh.address, sent ? page.url : page.base);
  if (!isWebAddress(target) || target.split('#')[0] === page.url.split('#')[0]) return undefined;
  const isNotice = (): boolean =>
    sumOf(page.nodes, ({ text, hidden }) => (hidden ? 0 : text.trim().length)) <= MAX_NOTICE_LENGTH;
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
