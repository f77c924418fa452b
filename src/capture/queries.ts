// A browser writes the query of an address in the encoding of the page that has it, and servers expect that.
// https://url.spec.whatwg.org/#query-state
import { ADDRESS_ATTRIBUTES } from '../core/page/addresses.ts';
import type { Attributes } from '../core/page/page.ts';

/** Percent-encodes a query, without its question mark, in a page's encoding. */
export type QueryEncoder = (query: string) => string;

/** Pages in these encodings write their queries in UTF-8. */
const UNICODE = /^(?:utf-|replacement)/i;

const OTHER_SCHEME = /^(?!https?:|ftp:|file:)[a-z][a-z\d+.-]*:/i;
const NOT_ASCII = /[^\0-~]/;

export function isLegacyEncoding(encoding: string): boolean {
  return !UNICODE.test(encoding);
}

/** Returns those of an element's addresses that the encoding changes, or undefined if there are none. */
export function encodeQueries(attributes: Attributes, encode: QueryEncoder): Attributes | undefined {
  let encoded: Record<string, string> | undefined;
  for (const name of ADDRESS_ATTRIBUTES) {
    const written = attributes[name];
    if (!written || !NOT_ASCII.test(written)) continue;
    const address = written.trim().replace(/[\t\n\r]/g, '');
    const [, path, query, fragment] = /^([^?#]*\?)([^#]*)(.*)/s.exec(address) ?? [];
    if (query && NOT_ASCII.test(query) && !OTHER_SCHEME.test(address))
      (encoded ??= {})[name] = path + encode(query) + fragment;
  }
  return encoded;
}
