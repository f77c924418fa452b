// Bytes to text, as a browser decides it: byte order mark, header, meta tag, then a guess.
import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { analyse } from 'chardet';
import sniffEncoding from 'html-encoding-sniffer';
import { InputError } from '../core/errors.ts';

const UNDECLARED = 'undeclared';

/** How far to look for a meta tag that missed the standard's first kilobyte; browsers honour those too. */
const LATE_META_BYTES = 64 * 1024;

/** Enough text to tell encodings apart by their letter frequencies. */
const GUESS_BYTES = 32 * 1024;

/** Under this confidence, out of 100, the detector had too little text, and the web's default is safer. */
const MIN_GUESS_CONFIDENCE = 20;

const OTHER_FORMATS: readonly (readonly [RegExp, string])[] = [
  [/^%PDF-/, 'a PDF'],
  [/^bplist00/, 'a Safari web archive'],
  [/^PK[^ -~]{2}/, 'a zip archive or an office document'],
  [/^[^ -~]‹/, 'compressed with gzip'],
  [/^(?:‰PNG|GIF8[79]a|ÿØÿ)/, 'an image'],
];

export function decodeHtml(bytes: Uint8Array, contentType = ''): string {
  const head = legacyHookDecode(bytes.subarray(0, LATE_META_BYTES), 'windows-1252');
  const format = OTHER_FORMATS.find(([signature]) => signature.test(head));
  if (format) throw new InputError(`This is ${format[1]}, not an HTML page.`);

  const transportLayerEncodingLabel = /charset\s*=\s*["']?([^\s;"']+)/i.exec(contentType)?.[1];
  const declared = sniffEncoding(bytes, { transportLayerEncodingLabel, defaultEncoding: UNDECLARED });
  return legacyHookDecode(
    bytes,
    declared === UNDECLARED ? (lateMetaEncoding(head) ?? guess(bytes)) : declared,
  );
}

function lateMetaEncoding(head: string): string | undefined {
  const tags = head.replace(/<!--[^]*?(?:-->|$)/g, '').match(/<meta\s[^<>]*>/gi) ?? [];
  return tags
    .map((tag) => sniffEncoding(new TextEncoder().encode(tag), { defaultEncoding: UNDECLARED }))
    .find((encoding) => encoding !== UNDECLARED);
}

function guess(bytes: Uint8Array): string {
  if (isUtf8(bytes)) return 'utf-8';
  const start = Math.max(0, bytes.findIndex((byte) => byte > 0x7f) - GUESS_BYTES / 16);
  for (const { name, confidence } of analyse(bytes.subarray(start, start + GUESS_BYTES))) {
    const encoding = normalizeEncoding(name);
    if (confidence >= MIN_GUESS_CONFIDENCE && encoding && !/^utf|replacement/.test(encoding)) return encoding;
  }
  return 'windows-1252';
}

/** Streaming forgives a last character that a broken download cut in half. */
function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: true });
    return true;
  } catch {
    return false;
  }
}
