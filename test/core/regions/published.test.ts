// Each method on the case that it was designed for. The visual ones need a layout, and are in `test/browser`.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { METHOD_NAMES, METHODS, type MethodName } from '../../../src/core/regions/published/catalog.ts';
import type { ExtractorInputs } from '../../../src/core/regions/published/method.ts';
import { Budget } from '../../../src/core/regions/published/primitives/budget.ts';
import { regionRuleFromJson, writeRegionRule } from '../../../src/core/regions/published/rule.ts';
import { applyRegionRule, runMethod } from '../../../src/core/regions/published/methods/run.ts';
import { findSimilarUrl } from '../../../src/core/regions/published/similar-url.ts';
import { describeRegions } from '../../../src/core/tables/find-regions.ts';
import { textOfRecord } from '../../../src/core/tables/data-records.ts';
import { readPage, rowsOf } from '../../../src/index.ts';
import { anyMarkup } from '../../support/arbitraries.ts';
import { card, framed, menu, nameAt, pageOf, repeat, times } from '../../support/pages.ts';

function textsBy(name: MethodName, html: string, extras?: ExtractorInputs) {
  const page = pageOf(html);
  return runMethod(name, page, extras).regions.map((records) =>
    records.map((record) => textOfRecord(page, record)),
  );
}

const cardText = (index: number) =>
  `${nameAt(index)} Made by hand in workshop ${index * 7}, and sent within the week. $${10 + index}.50`;
const cards = (count: number, from = 0) => repeat(count, (index) => card(from + index));
const UNRENDERED = METHOD_NAMES.filter((name) => !METHODS[name].needs.includes('layout'));

test('Embley cuts a flat run of notices at its rules', () => {
  const notice = (index: number) =>
    `${nameAt(index)} sold on ${index + 1} May. Collect it${' soon'.repeat(index % 3)}.`;
  const html = framed(
    `<div>${repeat(6, (index) => `<hr><b>${nameAt(index)}</b> sold on ${index + 1} May.<br>Collect it${'<i> soon</i>'.repeat(index % 3)}.`)}<hr></div>`,
  );
  expect(textsBy('embley', html)).toEqual([times(6, notice)]);
});

test("Embley's ontology settles which tag separates", () => {
  const html = `<dl>${repeat(5, (index) => `<dt>Lot${' of oak'.repeat(index * 3)}</dt><dd>Sold, and collected the same day.</dd><dd>guide 9</dd>`)}</dl>`;
  expect([
    textsBy('embley', html)[0].length,
    textsBy('embley', html, { ontology: ['guide'] })[0].length,
  ]).toEqual([10, 5]);
});

test('OMINI filters an advert out, and its rule reads another page', () => {
  const list = (from: number) =>
    framed(`<div>${cards(4, from)}<div><img src="/ad.png"></div>${cards(4, from + 4)}</div>`);
  expect(textsBy('omini', list(0))).toEqual([times(8, cardText)]);
  const rule = regionRuleFromJson(JSON.parse(writeRegionRule(runMethod('omini', pageOf(list(0))).rule!)));
  const page = pageOf(list(8).replace('<div>', '<div>Sale now on</div><div>'));
  expect(applyRegionRule(rule, page).regions[0].map((record) => textOfRecord(page, record))).toEqual(
    times(8, (index) => cardText(index + 8)),
  );
});

test('MDR finds generalised nodes of two rows', () => {
  const rows = repeat(
    5,
    (index) =>
      `<tr><td><a href="/${index}"><b>${nameAt(index)}</b></a></td></tr><tr><td><i>by</i></td><td><u>Ann</u></td><td><s>${index}</s></td></tr>`,
  );
  expect(textsBy('mdr', `<table>${rows}</table>`)[0]).toEqual(
    times(5, (index) => `${nameAt(index)} by Ann ${index}`),
  );
});

test('MDR joins records that are laid out in columns', () => {
  const pair = (row: number) =>
    `<tr>${repeat(3, (column) => `<td><a href="/p"><b>${nameAt(row * 3 + column)}</b></a></td>`)}</tr><tr>${repeat(3, (column) => `<td><p><i>Now</i> <u><s>$${row * 3 + column}.00</s></u></p></td>`)}</tr>`;
  const page = pageOf(`<table>${repeat(2, pair)}</table>`);
  const [{ texts, table }] = describeRegions(
    page,
    runMethod('mdr', page).regions.map((records) => ({ kind: 'data', records })),
  );
  expect(texts).toEqual(times(6, (index) => `${nameAt(index)} Now $${index}.00`));
  expect(Object.values(rowsOf(table)[4]).join()).toMatch(/Brass lamp.*\$4\.00/);
});

test('TPC finds records across groups, and names the groups', () => {
  const page = pageOf(
    framed(`<div>${repeat(3, (group) => `<h2>Week ${group}</h2>${cards(4, group * 4)}`)}</div>`),
  );
  const [{ texts, table }] = describeRegions(
    page,
    runMethod('tpc', page).regions.map((records) => ({ kind: 'data', records })),
  );
  expect(texts).toEqual(times(12, cardText));
  expect(rowsOf(table).map(({ Group }) => Group)).toEqual(times(12, (index) => `Week ${index >> 2}`));
});

test('DSE prunes a menu that is far larger than the data', () => {
  const html = (from: number) => framed(`${menu(80)}<div>${cards(5, from)}</div>`);
  expect(textsBy('dse', html(0), { other: pageOf(html(5)) })).toEqual([times(5, cardText)]);
  expect(() => textsBy('dse', html(0))).toThrow('DSE needs a second page of the site.');
});

test('DSE picks the link most like the page, and never one that acts', () => {
  const links = [
    '/about',
    '/search?q=oak&logout=1',
    'https://else.test/search?q=oak&page=1',
    '/search?q=oak&page=2',
    '#top',
  ];
  expect(
    findSimilarUrl(
      readPage(links.map((href) => `<a href="${href}">x</a>`).join(''), {
        url: 'https://shop.test/search?q=oak&page=1',
      }),
    ),
  ).toBe('https://shop.test/search?q=oak&page=2');
});

test('U-REST clusters records under different parents', () => {
  expect(textsBy('urest', framed(repeat(4, (row) => `<section>${cards(3, row * 3)}</section>`)))).toEqual([
    times(12, cardText),
  ]);
});

test("STAVIES splits by the signal's period", () => {
  const rows = repeat(10, (index) => `<tr><td>${nameAt(index)}</td><td>Oak</td><td>${index}</td></tr>`);
  expect(textsBy('stavies', framed(`<table>${rows}</table>`))).toEqual([
    times(10, (index) => `${nameAt(index)} Oak ${index}`),
  ]);
});

test('RST segments records of differing lengths after a heading, and opens nested regions', () => {
  const entry = (index: number) =>
    `<dt><a href="/${index}"><b>${nameAt(index)}</b></a></dt><dd><p><i>Oak</i></p></dd>${index % 2 ? '<span>New</span>' : ''}`;
  expect(textsBy('rst', framed(`<dl><h2>All</h2>${repeat(7, entry)}</dl>`))[0]).toEqual(
    times(7, (index) => `${nameAt(index)} Oak${index % 2 ? ' New' : ''}`),
  );
  expect(
    textsBy('rst', framed(`<div>${repeat(4, (row) => `<section>${cards(3, row * 3)}</section>`)}</div>`))[0],
  ).toEqual(times(12, cardText));
});

/** Any layout will do for the properties below. */
function withSomeLayout(html: string) {
  const page = pageOf(html);
  const look = { font: '', background: '', isInline: false };
  return {
    ...page,
    nodes: page.nodes.map((node, id) => ({
      ...node,
      look,
      box: { x: 0, y: id * 10, width: 500, height: (node.end - id) * 10 },
    })),
  };
}

test.each(METHOD_NAMES)('%s stops when its budget is spent', (name) => {
  const page = withSomeLayout(framed(cards(40)));
  const extras = { other: pageOf(framed(cards(9, 50))), examples: [cardText(0)] };
  expect(runMethod(name, page, extras).isCutShort).toBeUndefined();
  expect(runMethod(name, page, extras, new Budget(500))).toEqual({ regions: [], isCutShort: true });
});

test('on any markup, every method gives ordered records within the page', () => {
  fc.assert(
    fc.property(anyMarkup, anyMarkup, (html, other) => {
      const page = withSomeLayout(`<p>Example</p>${html}${html}${html}`);
      for (const name of METHOD_NAMES) {
        for (const records of runMethod(name, page, { other: pageOf(other), examples: ['Example'] }).regions)
          expect(
            records.every(
              ({ start, end }, index) =>
                start >= (records[index - 1]?.end ?? 0) && start < end && end <= page.nodes.length,
            ),
          ).toBe(true);
      }
    }),
    { numRuns: 60 },
  );
});

test.each(UNRENDERED)('%s copes with the deepest page allowed', (name) => {
  const html = `${'<div>x'.repeat(505)}`;
  expect(() => runMethod(name, pageOf(html), { other: pageOf(html) })).not.toThrow();
});
