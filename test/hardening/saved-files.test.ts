// Files as people and browsers really save them give what clean ones do.
import { describe, expect, test } from 'vitest';
import { findRegions, readPage, rowsOf } from '../../src/index.ts';
import { workspace } from '../support/cli.ts';
import { card, framed, repeat } from '../support/pages.ts';

const clean = framed(
  repeat(5, (index) => `${card(index, `<i class="maker">Café Zoë № ${index}</i>`)}\n`),
).replaceAll('№', 'für');
const rowsIn = (bytes: Uint8Array) =>
  rowsOf(findRegions(readPage(bytes, { url: 'https://shop.test/' }))[0].table);
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');
const quoted = (bytes: Buffer) =>
  [...bytes]
    .map(
      (byte, index) =>
        (byte > 126 || byte === 61 ? `=${byte.toString(16).toUpperCase()}` : String.fromCharCode(byte)) +
        (index % 25 === 24 ? '=\r\n' : ''),
    )
    .join('');
const archive = (encoding: string, body: string, rest = '\r\n--B--\r\n') =>
  Buffer.from(
    `From: <Saved by Blink>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\ttype="text/html";\r\n\tboundary="B"\r\n\r\n\r\n--B\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: ${encoding}\r\nContent-Location: https://shop.test/list\r\n\r\n${body}${rest}`,
  );
const latin = Buffer.from(clean.replace('<title>', '<meta charset="windows-1252"><title>'), 'latin1');

describe('a page', () => {
  test.each([
    ['a byte order mark', Buffer.from(`\ufeff${clean}`)],
    ['UTF-16', utf16(clean)],
    ['Windows-1252', latin],
    ['Windows-1252 that is not declared', Buffer.from(clean, 'latin1')],
    ['Windows line ends', Buffer.from(clean.replaceAll('\n', '\r\n'))],
    ['upper-case tags', Buffer.from(clean.replace(/<\/?\w+| \w+=/g, (name) => name.toUpperCase()))],
    [
      'entities',
      Buffer.from(clean.replaceAll('é', '&eacute;').replaceAll('ë', '&#235;').replaceAll('$', '&#x24;')),
    ],
    ['MHTML in its own encoding', archive('quoted-printable', quoted(latin))],
    ['MHTML in base64', archive('base64', Buffer.from(clean).toString('base64').replace(/.{76}/g, '$&\r\n'))],
  ])('with %s gives the same rows', (_, bytes) => expect(rowsIn(bytes)).toEqual(rowsIn(Buffer.from(clean))));

  test.each([
    ['cut off', archive('quoted-printable', quoted(latin).slice(0, 900), '')],
    ['Safari web archive', Buffer.from('bplist00…')],
    ['PDF', Buffer.from('%PDF-1.7')],
  ])('that is %s is named as such', (cause, bytes) => expect(() => readPage(bytes)).toThrow(cause));
});

test.each([
  [
    'a byte order mark and Windows line ends',
    (text: string) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`),
  ],
  ['UTF-16', utf16],
])('labels and wrappers with %s are read', async (_, save) => {
  const labels = JSON.stringify(
    { examples: [{ page: 'a.html', data: { items: [{ maker: 'Café Zoë für 0' }] } }] },
    undefined,
    2,
  );
  const learned = await workspace({ 'a.html': clean, 'l.json': save(labels) }).run(['learn', 'l.json']);
  const { lines } = await workspace({ 'a.html': clean, 'w.json': save(learned.out) }).run([
    'extract',
    'w.json',
    'a.html',
    '--json',
  ]);
  expect(lines[0].data.items[4]).toEqual({ maker: 'Café Zoë für 4' });
});

test('labels in a legacy encoding, which cannot be told for sure, are refused with the fix', async () => {
  const { errors } = await workspace({ 'l.json': Buffer.from('{"examples": "é"}', 'latin1') }).run([
    'learn',
    'l.json',
  ]);
  expect(errors).toContain('not in UTF-8');
});
