import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { imageOf, linkOf, findUnreadFrames } from '../../src/core/page/addresses.ts';
import { parsePage } from '../../src/core/page/schema.ts';
import { textOfNode } from '../../src/core/page/text.ts';
import { InputError, readPage } from '../../src/index.ts';
import { anyMarkup } from '../support/arbitraries.ts';

const shown = (html: string | Uint8Array, contentType?: string) =>
  textOfNode(readPage(html, { contentType }), 0);
const latin = (text: string) => Buffer.from(text, 'latin1');

describe('decoding', () => {
  test('a byte order mark beats the header, which beats the meta tag', () => {
    expect(shown(Buffer.from('\ufeff<p>Zoë', 'utf16le'), 'text/html; charset=koi8-r')).toBe('Zoë');
    expect(shown(latin('<meta charset=utf-8><p>Zoë'), 'text/html; charset=iso-8859-1')).toBe('Zoë');
    expect(shown(latin('<meta charset=gbk><p>\xc4\xe3\xba\xc3'))).toBe('你好');
  });

  test('a late meta tag counts', () => {
    expect(shown(latin(`<!-- ${'x'.repeat(2000)} --><meta charset=windows-1251><p>\xc4\xe0`))).toBe('Да');
  });

  test('with no declaration, the bytes decide', () => {
    expect(shown(Buffer.from('<p>Zoë 你好'))).toBe('Zoë 你好');
    expect(shown(latin('<p>Un café très fort, et une crème brûlée.'))).toBe(
      'Un café très fort, et une crème brûlée.',
    );
  });

  test('other kinds of file are named', () => {
    expect(() => readPage(latin('%PDF-1.7'))).toThrow('a PDF');
    expect(() => readPage(gzipSync('<p>x'))).toThrow('gzip');
  });
});

test('what attributes and inline styles hide is not shown', () => {
  expect(
    shown(
      '<p hidden>a</p><p style="color:red; display : none">b</p><p style="visibility:hidden">c</p><details><summary>d</summary>e</details><p>f',
    ),
  ).toBe('d f');
});

test('hidden inputs, typed values, editable text and scripts are never captured', () => {
  const page = readPage(
    '<input type=hidden value=secret><input value=secret><textarea>secret</textarea><p contenteditable>secret</p><script>secret</script><meta name=csrf-token content=secret>',
  );
  expect(JSON.stringify(page)).not.toContain('secret');
});

test('control characters are dropped from text', () => {
  expect(shown('<p>a\u001b[31mb\u0007')).toBe('a[31mb');
});

test('a shell is read from its noscript content, and an ordinary page is not', () => {
  const post = 'A long post. '.repeat(80).trim();
  expect(shown(`<div id=app></div><noscript><p>${post}</p></noscript>`)).toBe(post);
  expect(shown('<p>Text</p><noscript><p>Please enable JavaScript</p></noscript>')).toBe('Text');
});

test('declarative shadow roots are read through their slots', () => {
  expect(
    shown(
      '<div><template shadowrootmode=open><slot name=b></slot> and <slot></slot></template>one<i slot=b>two</i></div>',
    ),
  ).toBe('two and one');
});

test("addresses resolve against the page's base, and code is no address", () => {
  const page = readPage(
    '<link rel=canonical href="https://a.test/x/y"><base href="/shop/"><a href=p1></a><a href="javascript:go()"></a><img src="data:," data-src=i.png><iframe src="//b.test/f"></iframe>',
  );
  const ids = (tag: string) => page.nodes.flatMap((node, id) => (node.tag === tag ? [id] : []));
  expect(ids('a').map((id) => linkOf(page, id))).toEqual(['https://a.test/shop/p1', '']);
  expect(imageOf(page, ids('img')[0])).toBe('https://a.test/shop/i.png');
  expect(findUnreadFrames(page)).toEqual(['https://b.test/f']);
});

test.each([
  ['32 MB', () => new Uint8Array(32 * 1024 * 1024 + 1)],
  ['500,000 nodes', () => '<br>'.repeat(500_001)],
  ['512 deep', () => '<div>'.repeat(100_000)],
])('a page past the limit of %s is refused', (limit, make) => {
  expect(() => readPage(make())).toThrow(limit);
});

test('a Page survives JSON, and a damaged one is refused', () => {
  fc.assert(
    fc.property(anyMarkup, (html) => {
      const page = readPage(html);
      const copy = JSON.parse(JSON.stringify(page));
      expect(parsePage(copy)).toEqual(page);
      copy.nodes.at(-1).parent = copy.nodes.length;
      expect(() => parsePage(copy)).toThrow(InputError);
    }),
  );
});

test("a page's own style element hides text, unless a condition or a later rule may show it", () => {
  const style =
    '.a, #b { display: none } @media print { .c { display: none } } .d { display: none } .d { display: block } .e:hover { display: none }';
  const page = readPage(`<style>${style}</style><p class=a>1<p id=b>2<p class=c>3<p class=d>4<p class=e>5`);
  expect(page.nodes.filter(({ text, hidden }) => text && !hidden).map(({ text }) => text)).toEqual([
    '3',
    '4',
    '5',
  ]);
});
