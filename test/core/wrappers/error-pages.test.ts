import { describe, expect, test } from 'vitest';
import { detectErrorPage } from '../../../src/core/wrappers/verification/error-pages.ts';
import { learn, readPage } from '../../../src/index.ts';

const url = 'https://shop.test/lamps';
const MENU = '<nav><a href="/">Home</a> <a href="/help">Help</a></nav>';
const LINES = Array.from(
  { length: 12 },
  (_, index) => `<p>Lamp ${index} is made of brass and glass.</p>`,
).join('');
const read = (body: string, address = url) => readPage(`<title>Shop</title>${MENU}${body}`, { url: address });
const baseline = read(`<h1>Lamps</h1>${LINES}`);
const { profile } = learn([{ page: baseline, data: { name: 'Lamps' } }]);

describe.each([
  ['nothing', {}],
  ['a profile', { profile }],
  ['an address', { url }],
  ['a baseline', { url, baseline }],
  ['everything', { url, baseline, profile }],
])('knowing %s', (_, expected) => {
  test.each([
    ['sign-in', '<h1>Sign in</h1><input type="password">'],
    ['challenge', '<h1>Just a moment…</h1>'],
    ['challenge', '<p>Please show that you are not a robot.</p>'],
    ['not-found', '<h1>Page not found</h1>'],
    ['error-page', '<h1>503 Service Unavailable</h1>'],
    [undefined, '<h1>Not found</h1><p>No results match your search.</p>'],
    [undefined, `<h1>Lamps</h1>${LINES}<p>A new lamp has arrived.</p>`],
    [undefined, `<h1>A captcha error</h1>${LINES.replaceAll('Lamp', 'Vase').repeat(6)}`],
  ])('the code is %s for page %#', (code, body) => {
    expect(detectErrorPage(read(body), expected)?.code).toBe(code);
  });
});

test('a redirect to another host or to a sign-in address is found', () => {
  expect(detectErrorPage(read(LINES, 'https://other.test/'), { url, baseline })).toEqual({
    code: 'moved',
    message: 'It now leads to other.test: it needs sign-in, or has moved.',
  });
  expect(detectErrorPage(read(LINES, 'https://www.shop.test/lamps'), { url })).toBeUndefined();
  expect(detectErrorPage(read(LINES, 'https://shop.test/sign_in'), { url })?.code).toBe('sign-in');
});

test('a page without its content is an error only where nothing else will check it', () => {
  expect(detectErrorPage(read(''), { url, baseline })?.code).toBe('empty');
  expect(detectErrorPage(read('<p>Loading…</p>'), { url, baseline })?.code).toBe('empty');
  expect(detectErrorPage(readPage(''), { url })?.code).toBe('empty');
  expect(detectErrorPage(readPage(''))).toBeUndefined();
});

test('a status page that reports maintenance can be watched', () => {
  expect(detectErrorPage(read(`<h1>Planned maintenance</h1>${LINES}`), { url })).toBeUndefined();
  const status = (text: string) => readPage(`<h1>Status</h1><p>${text}</p>`, { url });
  expect(detectErrorPage(status('Maintenance'), { url, baseline: status('All is well') })).toBeUndefined();
});
