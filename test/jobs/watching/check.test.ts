import { describe, expect, test } from 'vitest';
import { productPage } from '../../../demo/shop.ts';
import { openingStock } from '../../../demo/stock.ts';
import { check, FIRST_STATE, nextBaselines, type Outcome } from '../../../src/jobs/comparing/compare-pages.ts';
import { parseCondition } from '../../../src/jobs/model/conditions.ts';
import { HOURLY, nextCheck } from '../../../src/jobs/model/schedule.ts';
import { subjectForPart, type Subject } from '../../../src/jobs/comparing/observation.ts';
import { withRepairUndone } from '../../../src/jobs/comparing/redesign.ts';
import { requestFor } from '../../../src/jobs/delivery/webhooks.ts';
import { learn, type Page } from '../../../src/index.ts';
import { card, framed, nameAt, pageOf, repeat, times } from '../../support/pages.ts';

/** Each call is one check, and gives what the user is told. */
function watcher(when: string[] = [], subject: Subject = { kind: 'page' }) {
  let [state, pages, now] = [FIRST_STATE, [] as Page[], 0];
  const next = (given: string | Outcome) => {
    const outcome = typeof given === 'string' ? { page: pageOf(given), validators: {} } : given;
    const step = check(
      { url: 'https://shop.test/list', subject, conditions: when.map(parseCondition) },
      state,
      pages,
      outcome,
      ++now,
    );
    state = step.state;
    subject = step.subject ?? subject;
    if (step.baseline) pages = nextBaselines(pages, step.baseline.page, step.baseline.isNews);
    return step.events.map(({ headline, details }) => [headline, ...details].join(' | ')).join(' || ');
  };
  return { next, state: () => state, undo: () => (subject = withRepairUndone(subject)) };
}

const list = (count: number, extra = '') =>
  framed(`<div class="all">${repeat(count, (index) => card(index))}${extra}</div>`);
const RECORDS: Subject = {
  kind: 'records',
  wrapper: learn([{ page: pageOf(list(4)), data: { items: [{ name: 'Linen shirt', price: '$10.50' }] } }]),
};
const DOWN: Outcome = { trouble: { status: 'failing', reason: 'The server answered 503.' } };

describe.each([
  ['a page', undefined],
  ['a wrapper', RECORDS],
])('watching %s', (_, subject) => {
  test.each([
    ['an empty shell', '<div id="app"></div>', 'failing'],
    ['its frame alone', framed(''), 'failing'],
    ['a loading sign', framed('<p>Loading…</p>'), 'failing'],
    ['a challenge', '<title>Just a moment...</title><p>Checking your browser', 'failing'],
    ['an error page', framed('<h2>Something went wrong</h2>'), 'failing'],
    ['a sign-in form', framed('<form><label>Password <input type="password"></label></form>'), 'signed-out'],
  ])('%s never becomes the baseline', (_kind, impostor, status) => {
    const { next, state } = watcher([], subject);
    expect(next(list(6))).toBe('');
    const told = [next(impostor), next(impostor)].filter(Boolean);
    expect([state().status, told.length]).toEqual([status, status === 'signed-out' ? 1 : 0]);
    expect(next(list(6))).toMatch(status === 'signed-out' ? /^Working again[^|]*\|[^|]*$/ : /^$/);
  });

  test('an empty list fires when items appear', () => {
    const { next } = watcher(['new'], subject);
    expect([next(list(0, '<p>No results yet.</p>')), next(list(3))]).toEqual([
      '',
      expect.stringContaining('Linen shirt'),
    ]);
  });

  test('conditions combine, on the same record', () => {
    const { next } = watcher(['new', 'mentions clay, felt'], subject);
    expect([4, 5, 6].map((count) => next(list(count)))).toEqual([
      '',
      '',
      expect.stringMatching(/^1 new \| New: Clay jug/),
    ]);
  });
});

test('one failure is quiet, twenty give one notice, and recovery one more', () => {
  const { next, state } = watcher();
  expect([next(list(4)), next(DOWN), next(list(4))]).toEqual(['', '', '']);
  expect(times(20, () => next(DOWN)).filter(Boolean)).toEqual([
    'Checks are failing | The server answered 503.',
  ]);
  expect(state()).toMatchObject({ status: 'failing', succeededAt: 3 });
  expect([next(list(4)), next(list(4))]).toEqual([expect.stringContaining('Working again'), '']);
});

test('a wrapper that no longer fits is broken, and keeps its baseline', () => {
  const { next, state } = watcher([], RECORDS);
  next(list(5));
  expect(
    next(
      framed(
        `<table>${repeat(5, (index) => `<tr><td>Article ${index}</td><td>${index} pounds</td></tr>`)}</table>`,
      ),
    ),
  ).toContain('no longer fits');
  expect([state().status, next(list(6))]).toEqual([
    'broken',
    expect.stringContaining('|| 1 new | New: Clay jug'),
  ]);
});

test.each([
  ['$1,299', '$999'],
  ['1.299,00 €', '999,00 €'],
  ['1 099,00 €', '999,00 €'],
  ['<del>€899</del> €1,099', '<del>€1,299</del> €949'],
  ['<span class="price--old">€1,299</span> €1,099', '<span class="price--old">€1,299</span> €949'],
])('"below 1000" is false of %s and true of %s, once', (dear, cheap) => {
  const product = (price: string) =>
    framed(
      `<p class="price">${price}</p><p>A sturdy boat for two.</p><h2>Related</h2>${repeat(3, (index) => card(index))}`,
    );
  const page = pageOf(product(dear));
  const start = page.nodes.findIndex(({ attributes }) => attributes.class === 'price');
  for (const subject of [undefined, subjectForPart(page, { start, end: page.nodes[start].end })]) {
    const { next } = watcher(['below 1000'], subject);
    expect(
      [dear, dear, cheap, cheap.replace('9', '8'), dear, cheap].map((price) =>
        next(product(price)).includes('below 1000'),
      ),
    ).toEqual([false, false, true, false, false, true]);
  }
});

test('small moves add up to a percentage', () => {
  const { next } = watcher(['price moves 10%']);
  expect([100, 95, 90, 85, 99].map((price) => next(framed(`<p class="price">$${price}</p>`)) !== '')).toEqual(
    [false, false, true, false, true],
  );
});

test('text alerts as it appears or disappears, not while it stays', () => {
  const states = ['Sold out', 'Sold out for now', 'In stock', 'In stock again'].map((text) =>
    framed(`<p>${text}</p>`),
  );
  for (const when of ['appears "in stock"', 'disappears Sold out']) {
    const { next } = watcher([when]);
    expect(states.map((html) => next(html) !== '')).toEqual([false, false, true, false]);
  }
});

test('a condition that cannot be true is said at once', () => {
  expect(watcher(['weight above 3'], RECORDS).next(list(4))).toContain(
    'There is no field "weight". The fields are: name, price.',
  );
  expect(() => parseCondition('price cheap')).toThrow('not a condition');
});

test('checks keep to their days and hours, back off, and obey Retry-After', () => {
  const friday = new Date(2027, 0, 1, 16, 30).getTime();
  expect(new Date(nextCheck({ minutes: 60, days: [1, 5], from: 9, to: 17 }, friday))).toEqual(
    new Date(2027, 0, 4, 9),
  );
  expect([0, 1, 2, 9].map((failures) => (nextCheck(HOURLY, friday, failures) - friday) / 60_000)).toEqual([
    60, 15, 30, 360,
  ]);
  expect(nextCheck(HOURLY, friday, 1, 7_200_000) - friday).toBe(7_200_000);
});

test('200 changes fit each service, counts and new items first, with nothing that mentions or formats', () => {
  const details = times(200, (index) => `New: @everyone <!channel> **item** 你好 ${index} ${'x'.repeat(40)}`);
  const bodyFor = (kind: 'discord' | 'slack' | 'ntfy') =>
    requestFor(kind, 'https://hook.test/', {
      id: 'e',
      kind: 'alert',
      title: 'Shop',
      url: 'https://shop.test/',
      at: 0,
      headline: '200 new',
      details,
    }).body;
  const [discord, slack] = [JSON.parse(bodyFor('discord')), JSON.parse(bodyFor('slack'))];
  expect([
    discord.content.length <= 2000,
    slack.blocks[0].text.text.length <= 3000,
    Buffer.byteLength(bodyFor('ntfy')) <= 4096,
  ]).toEqual([true, true, true]);
  expect(discord.content).toMatch(/^200 new · Shop\nhttps:\/\/shop.test\/\nNew: .*…and \d+ more$/s);
  expect(discord.content + slack.text.replaceAll(/@|\*/g, '')).not.toMatch(/@everyone|<!channel>|\*\*/);
  expect(discord.allowed_mentions).toEqual({ parse: [] });
});

describe('a redesign', () => {
  const redesigned = (cheap = -1) =>
    framed(
      `<table>${repeat(6, (index) => `<tr><td>${index === cheap ? '5.00' : `${10 + index}.50`} $</td><td>${nameAt(index)}</td></tr>`)}</table>`,
    );

  test('is repaired and told once, and is no change of data', () => {
    const { next } = watcher([], RECORDS);
    next(list(6));
    expect(next(redesigned())).toBe(
      'Repaired after a redesign | The site has changed, and Gleaner found name, price again.',
    );
    expect([next(redesigned()), next(redesigned(1))]).toEqual([
      '',
      '1 changed | Wool scarf: price 11.50 $ → 5.00 $',
    ]);
  });

  test('once its repair is undone, breaks the watch, which keeps its baseline', () => {
    const { next, undo, state } = watcher([], RECORDS);
    [list(6), redesigned()].forEach(next);
    undo();
    expect(next(redesigned())).toMatch(/^The watch no longer fits the page/);
    expect(state().status).toBe('broken');
    expect(next(list(7))).toMatch(/1 new/);
  });

  test('moves a picked part, which is found again', () => {
    const page = pageOf(productPage(openingStock().products[1], false));
    const start = page.nodes.findIndex(({ attributes }) => attributes.class === 'price');
    const { next } = watcher([], subjectForPart(page, { start, end: page.nodes[start].end }));
    const product = (price: number, isRedesigned: boolean) =>
      productPage({ ...openingStock().products[1], price }, isRedesigned);
    expect([next(product(49, false)), next(product(49, true)), next(product(39, true))]).toEqual([
      '',
      expect.stringMatching(/^Repaired[^|]*\|[^|]*$/),
      expect.stringContaining('€49.00 → €39.00'),
    ]);
  });
});
