// MHTML, XHTML and legacy encodings, read as a browser reads them.
import { describe, expect, onTestFinished, test } from 'vitest';
import { serve } from '../../demo/server.ts';
import { imageOf, linkOf, findUnreadFrames } from '../../src/core/page/addresses.ts';
import { serializePage } from '../../src/core/page/json.ts';
import type { Page } from '../../src/core/page/page.ts';
import { parsePage } from '../../src/core/page/schema.ts';
import { textOfNode } from '../../src/core/page/text.ts';
import { readPage } from '../../src/index.ts';
import { workspace } from '../support/cli.ts';
import { card, repeat } from '../support/pages.ts';

const findTag = ({ nodes }: Page, name: string) => nodes.findIndex(({ tag }) => tag === name);

describe('MHTML', () => {
  const FILLER = 'Text that always shows.';
  const part = (type: string, header: string, body: string) =>
    `--B\r\nContent-Type: ${type}\r\n${header}\r\n\r\n${body}\r\n`;
  const sheet = (name: string, css: string) =>
    part('text/css', `Content-Location: https://shop.test/${name}`, css);
  const frame = (id: string, html: string) =>
    part('text/html', `Content-ID: <${id}>\r\nContent-Location: https://shop.test/${id}/`, html);
  const archive = (html: string, ...parts: string[]) =>
    `Content-Type: multipart/related; boundary="B"\r\n\r\n${frame('top', `<p>${FILLER}</p>${html}`)}${parts.join('')}--B--\r\n`;
  const open = (html: string, ...parts: string[]) => readPage(Buffer.from(archive(html, ...parts)));
  const readText = (page: Page) => textOfNode(page, 0).slice(FILLER.length).trim();

  test.each([
    ['rel=stylesheet', ''],
    ['rel=stylesheet media="(min-width: 600px)"', ''],
    ['rel=stylesheet media="(max-width: 600px)"', '$5'],
    ['rel=stylesheet media=print', '$5'],
    ['rel=stylesheet disabled', '$5'],
    ['rel="alternate stylesheet" title=Plain', '$5'],
    ['rel=preload', '$5'],
  ])('a link with %s leaves "%s"', (attributes, shown) => {
    const page = open(
      `<link href='/a.css?b&#38;c' ${attributes}><b>$5</b>`,
      sheet('a.css?b&c', 'b { display: none }'),
    );
    expect(readText(page)).toBe(shown);
  });

  test('imports apply under their conditions, and may form a cycle', () => {
    const page = open(
      '<link rel=stylesheet href=/css/a.css><b>b</b><i>i</i><u>u</u>',
      sheet(
        'css/a.css',
        '@import "b.css" (max-width: 600px); @import url(i.css) screen; @import "u.css" layer(x); u { display: inline }',
      ),
      sheet('css/b.css', 'b { display: none }'),
      sheet('css/i.css', '@import "a.css"; i { display: none'),
      sheet('css/u.css', 'body u { display: none }'),
    );
    expect(readText(page)).toBe('bu');
  });

  test('sheets that each import the next many times are read', () => {
    const sheets = Array.from({ length: 12 }, (_, n) =>
      sheet(`${n}.css`, `@import "${n + 1}.css";`.repeat(10)),
    );
    expect(readText(open('<link rel=stylesheet href=/0.css>x', ...sheets))).toBe('x');
  });

  test('shadow roots are read through their slots', () => {
    const html =
      '<x-a><template shadowmode="closed"><slot name=b></slot>, <slot>none</slot></template><i slot=b>one</i><!-- --></x-a>';
    expect(readText(open(html))).toBe('one, none');
  });

  test.each([[[]], [['--render']]])('a list in a shadow root in a frame is found with %j', async (flags) => {
    const sheets =
      '<link rel=stylesheet href=/narrow.css media="(width < 600px)"><link rel=stylesheet href=/all.css>';
    const file = archive(
      '<iframe src="cid:inner" width=900 height=900></iframe>',
      frame('inner', `<x-a><template shadowmode=open>${sheets}${repeat(6, card)}</template></x-a>`),
      sheet('narrow.css', '.price { display: none }'),
      sheet('all.css', '.summary { display: none }'),
    );
    const { lines } = await workspace({ 'a.mhtml': file }).run([
      'regions',
      'a.mhtml',
      '--format',
      'jsonl',
      ...flags,
    ]);
    expect(lines[0]).toEqual({ Title: 'Linen shirt', Price: '$10.50', Link: 'https://shop.test/p/0' });
  });

  test('a frame is read once, with its own address and styles', () => {
    const page = open(
      '<style>a { display: none }</style><iframe src="cid:inner"></iframe><b>outer</b>',
      frame(
        'inner',
        '<style>b { display: none }</style><b>no</b><p><a href="x">R&amp;D</a></p><iframe src="cid:inner"></iframe>',
      ),
    );
    expect(readText(page)).toBe('R&D outer');
    expect(linkOf(page, findTag(page, 'a'))).toBe('https://shop.test/inner/x');
    expect(findUnreadFrames(page)).toEqual([]);
  });
});

describe('XHTML', () => {
  const DECLARATION = '<?xml version="1.0"?>';
  const xhtml = (body: string) =>
    `<html xmlns="http://www.w3.org/1999/xhtml"><head><title/><script src="a.js"/></head><body>${body}</body></html>`;
  const readText = (text: string, contentType?: string) =>
    textOfNode(readPage(Buffer.from(text, 'latin1'), { contentType }), 0);

  test('empty elements, CDATA and entities are read as in XML', () => {
    const body =
      '<textarea/><iframe/><i hidden=""/><style>p &gt; b <![CDATA[{ display: none }]]></style><script>/*<![CDATA[*/ a<b /*]]>*/</script><p><b>no</b>&lt;a&gt;<br></br><![CDATA[<b> &amp;]]></p>';
    expect(readText(xhtml(body), 'application/xhtml+xml')).toBe('<a> <b> &amp;');
  });

  test('the content type decides, or without one the declaration', () => {
    expect(readText(DECLARATION + xhtml('x'))).toBe('x');
    expect(readText(DECLARATION + xhtml('x'), 'text/html')).toBe('');
    expect(readText(xhtml('x'))).toBe('');
  });

  test('the declaration gives the encoding', () => {
    expect(readText(`<?xml version="1.0" encoding="windows-1251"?>${xhtml('\xc4\xe0')}`)).toBe('Да');
  });

  test("a file's ending stands for its content type", async () => {
    const { out } = await workspace({ 'a.xhtml': xhtml(repeat(6, card)) }).run(['regions', 'a.xhtml']);
    expect(out).toContain('Clay jug');
  });
});

describe('a query', () => {
  const readIn = (encoding: string, html: string) =>
    readPage(Buffer.from(html), { url: 'https://shop.test/', contentType: `text/html; charset=${encoding}` });

  test.each([
    ['windows-1251', '&#1076;', '%E4'],
    ['iso-8859-1', '&euro; &#1076;', '%80%20%26%231076%3B'],
    ['shift_jis', '&#26085;', '%93%FA'],
    ['gbk', '&#26085;', '%C8%D5'],
    ['euc-kr', '&#54620;', '%C7%D1'],
    ['iso-2022-jp', '&#26085;', '%1B$BF|%1B(B'],
    ['utf-8', '&#1076;', '%D0%B4'],
  ])('on a page in %s is written in it, unlike the path and the fragment', (encoding, written, sent) => {
    const read = readIn(encoding, `<a href="/&eacute;?q=${written}#&eacute;"></a><img src="?${written}">`);
    const page = parsePage(JSON.parse(serializePage(read)));
    expect(linkOf(page, findTag(page, 'a'))).toBe(`https://shop.test/%C3%A9?q=${sent}#%C3%A9`);
    expect(imageOf(page, findTag(page, 'img'))).toBe(`https://shop.test/?${sent}`);
  });

  test('is written the same way in a live capture', async () => {
    const html = repeat(6, card).replaceAll('/p/', '/p?q=&#1076; &#26085;&n=');
    const site = await serve((_, response) =>
      response.writeHead(200, { 'content-type': 'text/html; charset=windows-1251' }).end(html),
    );
    onTestFinished(() => site.close());
    const { lines } = await workspace().run(['regions', site.url, '--render', '--format', 'jsonl']);
    expect(lines[0].Link).toBe(`${site.url}/p?q=%E4%20%26%2326085%3B&n=0`);
  });

  test('of another scheme stays in UTF-8', () => {
    const page = readIn('windows-1251', '<a href="mailto:a@shop.test?subject=&#1076;"></a>');
    expect(linkOf(page, findTag(page, 'a'))).toBe('mailto:a@shop.test?subject=%D0%B4');
  });
});
