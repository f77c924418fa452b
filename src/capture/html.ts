// Turns HTML into a Page, with no browser.
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';
import { sumOf } from '../core/iterables.ts';
import { checkSize } from '../core/page/limits.ts';
import type { Page } from '../core/page/page.ts';
import { openSavedPage, type SavedPage } from './archive.ts';
import { captureParsed } from './parsed.ts';
import { isLegacyEncoding, type QueryEncoder } from './queries.ts';
import { convertXhtml, isXml } from './xhtml.ts';

export interface ReadOptions {
  /** This is the page's address. Without it, links resolve against the page's own base or canonical address. */
  url?: string;
  /** This is the `Content-Type` header that came with the bytes. */
  contentType?: string;
}

/** This is the URL standard's special-query percent-encode set, besides controls and all that is not ASCII. */
const ESCAPED_IN_QUERY = ` "#'<>`;

/** No notice that asks for JavaScript is longer. */
const MAX_NOTICE_LENGTH = 500;

/** Reads a page from its HTML, as text or as bytes in any encoding that browsers know, or from MHTML. */
export function readPage(html: string | Uint8Array, options: ReadOptions = {}): Page {
  checkSize(html.length);
  const saved =
    typeof html === 'string' ? openText(html, options.contentType) : openSavedPage(html, options.contentType);
  const encodeQuery: QueryEncoder | undefined = isLegacyEncoding(saved.encoding)
    ? (query) => percentEncodeAfterEncoding(saved.encoding, query, ESCAPED_IN_QUERY)
    : undefined;
  const capture = (scriptingEnabled: boolean): Page =>
    captureParsed(saved.html.replace(/^\ufeff/, ''), {
      url: options.url ?? saved.url,
      scriptingEnabled,
      encodeQuery,
    });
  const page = capture(true);
  return isShell(page, saved.html) ? capture(false) : page;
}

function openText(text: string, contentType: string | undefined): SavedPage {
  return { html: isXml(text, contentType) ? convertXhtml(text) : text, encoding: 'utf-8' };
}

/** Some applications send an empty frame, with their content in `noscript` for readers like this one. */
function isShell({ nodes }: Page, html: string): boolean {
  const fallbacks = html.match(/<noscript[\s>][^]*?(?:<\/noscript|$)/gi) ?? [];
  const fallback = sumOf(
    fallbacks,
    (markup) => markup.replace(/<style[^]*?(?:<\/style|$)|<[^>]*>?|\s+/gi, '').length,
  );
  return (
    fallback > MAX_NOTICE_LENGTH &&
    fallback > sumOf(nodes, ({ text, hidden }) => (hidden ? 0 : text.length)) / 2
  );
}
