// Opens an MHTML file (RFC 2557), in which a browser saves a page with its styles. Mail parsers will not do: they
// join a page's frames into one text, and take it for UTF-8 where it declares its encoding only in a meta tag.

import { InputError } from '../core/errors.ts';
import { isWebAddress } from '../core/page/addresses.ts';
import { decodeHtml } from './decode.ts';

interface Part {
  headers: Map<string, string>;
  body: string;
}

/** The headers of any archive end well within this. */
const HEAD_BYTES = 8192;
const HEX_ESCAPE = /=\r?\n|=([\da-f]{2})/gi;

/** One character for each byte, so that parts can be cut out before their encodings are known. */
function asBinary(bytes: Uint8Array): string {
  const chunks: string[] = [];
  for (let at = 0; at < bytes.length; at += HEAD_BYTES)
    chunks.push(String.fromCharCode(...bytes.subarray(at, at + HEAD_BYTES)));
  return chunks.join('');
}

function partOf(text: string): Part {
  const gap = /\r?\n\r?\n/.exec(text);
  const lines = text
    .slice(0, Math.min(HEAD_BYTES, gap?.index ?? 0))
    .replace(/\r?\n[ \t]+/g, ' ')
    .split(/\r?\n/);
  const headers = lines.map((line) => /^([\w-]+):\s*(.*)/.exec(line)).filter((match) => match !== null);
  return {
    headers: new Map(headers.map(([, name, value]) => [name.toLowerCase(), value.trim()])),
    body: gap ? text.slice(gap.index + gap[0].length) : '',
  };
}

function bytesOf({ headers, body }: Part): Uint8Array {
  const encoding = headers.get('content-transfer-encoding')?.toLowerCase();
  let binary = body;
  if (encoding === 'quoted-printable')
    binary = body.replace(HEX_ESCAPE, (_, hex?: string) =>
      hex ? String.fromCharCode(Number.parseInt(hex, 16)) : '',
    );
  if (encoding === 'base64') {
    try {
      binary = atob(body);
    } catch {
      throw new InputError('This MHTML file is damaged: a part is not valid base64.');
    }
  }
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** The page with its stylesheets put into it, and its address. Nothing if the bytes are no archive. */
function openArchive(bytes: Uint8Array): { html: string; url: string | undefined } | undefined {
  if (bytes[bytes[0] === 0xef ? 3 : 0] === '<'.charCodeAt(0)) return undefined;
  const head = asBinary(bytes.subarray(0, HEAD_BYTES)).replace(/^ï»¿/, '');
  const type = /^[\w-]+:/.test(head) ? partOf(head).headers.get('content-type') : undefined;
  const boundary = type && /^multipart\/.*boundary="?([^";]+)/i.exec(type)?.[1];
  if (!boundary) return undefined;
  const pieces = asBinary(bytes).split(`\n--${boundary}`).slice(1);
  const parts = pieces.map(partOf);
  const ofType = (name: string): Part[] =>
    parts.filter(({ headers }) => headers.get('content-type')?.toLowerCase().startsWith(name));
  const [page] = ofType('text/html');
  if (!page || page === parts.at(-1))
    throw new InputError(page ? 'This MHTML file is cut off.' : 'This MHTML file holds no HTML page.');
  const sheets = new Map(ofType('text/css').map((part) => [part.headers.get('content-location'), part]));
  const html = decodeHtml(bytesOf(page), page.headers.get('content-type')).replace(
    /<link\s[^<>]*>/gi,
    (tag) => {
      const href = /href="([^"]*)"/i.exec(tag)?.[1].replaceAll('&amp;', '&');
      const sheet = /media="print/i.test(tag) ? undefined : sheets.get(href);
      sheets.delete(href);
      return sheet
        ? `<style>${new TextDecoder().decode(bytesOf(sheet)).replaceAll('</', '<\\/')}</style>`
        : tag;
    },
  );
  const url = page.headers.get('content-location') ?? '';
  return { html, url: isWebAddress(url) ? url : undefined };
}

/** The HTML of a file as a browser or an editor saves it, and its address if it says. */
export function openSaved(
  bytes: Uint8Array,
  contentType?: string,
): { html: string; url: string | undefined } {
  return openArchive(bytes) ?? { html: decodeHtml(bytes, contentType), url: undefined };
}
