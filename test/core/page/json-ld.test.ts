import { expect, test } from 'vitest';
import { readJsonLdFacts } from '../../../src/core/page/json-ld.ts';
import { pageOf, repeat } from '../../support/pages.ts';

const readFacts = (...scripts: unknown[]) => {
  const html = repeat(
    scripts.length,
    (n) => `<script type="application/ld+json">${JSON.stringify(scripts[n])}</script>`,
  );
  return Object.fromEntries(readJsonLdFacts(pageOf(html)).values);
};
const KETTLE = { '@type': 'Product', name: 'Kettle' };
const WORDY = { name: 'Other', url: '/', description: 'Much is said', telephone: '1', image: 'a.png' };

test('entities are decoded, but not the parameters of an address', () => {
  expect(readFacts({ ...KETTLE, name: 'Jo&#8217;s caf&eacute; &#x26;&#27; bar', url: '/?a&copy=1' })).toEqual(
    {
      name: 'Jo’s café & bar',
      url: '/?a&copy=1',
    },
  );
});

test('references are followed across scripts, and not around a cycle', () => {
  const product = { ...KETTLE, '@id': '#kettle', offers: [{ '@id': '#offer' }] };
  const offer = {
    '@id': 'https://shop.test/list#offer',
    '@type': 'Offer',
    price: { '@value': 48 },
    itemOffered: { '@id': '#kettle' },
  };
  expect(readFacts(product, offer)).toEqual({ name: 'Kettle', 'offers.price': '48' });
});

test.each([
  ['a page that holds it', [{ '@type': 'ItemPage', ...WORDY, mainEntity: KETTLE }]],
  [
    'a page that refers to it',
    [
      {
        '@graph': [
          { '@type': 'WebPage', mainEntity: { '@id': '#k' } },
          { '@type': 'Product', ...WORDY },
          { ...KETTLE, '@id': '#k' },
        ],
      },
    ],
  ],
  [
    'a page with the same id',
    [
      { '@type': 'WebPage', '@id': '/list', ...WORDY },
      { ...KETTLE, '@id': '/list' },
    ],
  ],
  [
    'its shop and its breadcrumbs',
    [{ '@type': 'Store', ...WORDY }, { '@type': 'BreadcrumbList', ...WORDY }, KETTLE],
  ],
  ['questions about it', [{ '@type': 'FAQPage', mainEntity: { '@type': 'Question', ...WORDY } }, KETTLE]],
])('a product is preferred to %s', (_, scripts) => expect(readFacts(...scripts)).toEqual({ name: 'Kettle' }));

test('entities that all refer to each other are read', () => {
  const links = Object.fromEntries(Array.from({ length: 250 }, (_, n) => [`to${n}`, { '@id': `#${n}` }]));
  const graph = Array.from({ length: 250 }, (_, n) => ({ ...KETTLE, '@id': `#${n}`, ...links }));
  expect(readFacts(graph).name).toBe('Kettle');
});
