import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveUrl } from '../../../src/core/page/addresses.ts';

test('an address resolves as the URL parser has it, by the quick way too', () => {
  const piece = fc.constantFrom(
    '/',
    '//',
    '.',
    '..',
    'a',
    'B',
    '?',
    '#',
    '%2e',
    '%20',
    ' ',
    '=',
    '&',
    ':',
    '~',
    'é',
    '\\',
    "'",
  );
  const start = fc.constantFrom('', '/', 'https://shop.test/', 'https://Shop.test:443/');
  const base = fc.constantFrom('https://shop.test/a/b?c', 'http://127.0.0.1:81/', 'https://me@shop.test/');
  fc.assert(
    fc.property(start, fc.array(piece, { maxLength: 8 }), base, (first, rest, against) => {
      const address = (first + rest.join('')).trim();
      fc.pre(address !== '' && URL.canParse(address, against));
      expect(resolveUrl(address, against)).toBe(new URL(address, against).href);
    }),
    { numRuns: 2000 },
  );
});
