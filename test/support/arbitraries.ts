import fc from 'fast-check';

const tag = fc.constantFrom(
  'div',
  'p',
  'span',
  'a href="/x"',
  'li',
  'ul',
  'b',
  'h2',
  'table',
  'tr',
  'td',
  'dl',
  'dt',
  'dd',
  'div hidden',
  'div class="item"',
);
const leaf = fc.constantFrom(
  'Oak',
  ' stool ',
  '$4.50',
  'Size: 12',
  '3 May 2020',
  '你好',
  '<br>',
  '<hr>',
  '<img src="/a.png">',
  '&lt;b&gt;',
);

/** Tag soup with much repetition. */
export const anyMarkup = fc.letrec<{ markup: string; element: string }>((tie) => ({
  element: fc
    .tuple(tag, tie('markup'), fc.integer({ min: 1, max: 4 }))
    .map(([open, inner, count]) =>
      `<${open}>${inner}</${open.split(' ')[0]}>`.repeat(inner.length > 2000 ? 1 : count),
    ),
  markup: fc.oneof(
    { maxDepth: 4, depthSize: 'large' },
    leaf,
    fc.array(fc.oneof(leaf, tie('element')), { minLength: 1, maxLength: 4 }).map((parts) => parts.join('')),
  ),
})).element;
