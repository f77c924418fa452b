import { expect, test } from 'vitest';
import { TEXT } from '../../../src/core/page/page.ts';
import { checkSelector, compileSelectorTest } from '../../../src/core/wrappers/rules/css.ts';
import { pageOf } from '../../support/pages.ts';

function select(html: string, selector: string) {
  const page = pageOf(html);
  const matches = compileSelectorTest(
    page,
    selector,
    page.nodes.findIndex(({ attributes }) => attributes.id === 'u'),
  );
  return page.nodes
    .filter(({ tag }, id) => tag !== TEXT && matches(id))
    .map(({ attributes }) => attributes.id);
}

const TREE =
  '<div id=u><p id=a class=x><b id=b>one</b></p><h2 id=c></h2><p id=d></p><p id=e class=x><i id=f>two</i></p></div><p id=g>';

test.each([
  ['div p', 'ade'],
  ['div > .x > *', 'bf'],
  ['h2 + p', 'd'],
  ['h2 ~ p', 'de'],
  ['> p', 'ade'],
  [':scope > h2, i', 'cf'],
  [':scope + p', 'g'],
  ['p:nth-child(2n + 1)', 'ad'],
  ['p:nth-child(2 of .x)', 'e'],
  ['div p:nth-last-of-type(2)', 'd'],
  ['div :only-of-type', 'bcf'],
  ['p:last-child:not(:empty)', 'e'],
  ['p:has(b, > i)', 'ae'],
  ['div > :has(+ p ~ .x i)', 'c'],
  [':is(b, i):contains(two)', 'f'],
])('%s selects %s', (selector, ids) => expect(select(TREE, selector).join('')).toBe(ids));

test.each([
  `article ${'div '.repeat(40)}span`,
  `div:has(${'div '.repeat(40)}article)`,
  `${':has(div '.repeat(20)}article${')'.repeat(20)}`,
  `span:not(:not(article ${'div '.repeat(40)}*))`,
])('very many descendants end: %#', (selector) => {
  expect(select(`${'<div>'.repeat(400)}<span>`, selector)).toEqual([]);
});

test.each([
  'p ~ li ~ li ~ li',
  'p + li + li',
  'li:has(~ li ~ p)',
  'li:nth-child(300000), li:nth-last-of-type(300000)',
  'li:nth-child(2 of :nth-last-child(1 of li))',
])('very many siblings end: %s', (selector) => {
  expect(select('<li>'.repeat(200_000), selector)).toEqual([]);
});

test.each([
  ['a '.repeat(5000), 'more than 256 parts'],
  ['a:nth-child', 'needs an argument'],
  ['a:unheard-of', 'Unknown pseudo-class'],
])('a selector that cannot be matched is refused: %#', (selector, cause) => {
  expect(() => checkSelector(selector)).toThrow(cause);
});
