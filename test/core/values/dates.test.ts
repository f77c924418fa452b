import { expect, test } from 'vitest';
import { createDateParser } from '../../../src/core/values/date-parser.ts';
import { findDates, isDateOrTime, isTimeOfDay, looksLikeDate } from '../../../src/core/values/dates.ts';
import { exportTable } from '../../../src/index.ts';
import { card, framed, listsIn, repeat } from '../../support/pages.ts';
import { readWorkbook } from '../../support/workbook.ts';

const read = (cells: string[], isDayFirst?: boolean) =>
  cells.map(createDateParser({ cells, isDayFirst })).map((moment) => moment?.date.toISOString().slice(0, 16));

test.each([
  '2025-03-04',
  '2025年3月4日',
  '4.3.2025',
  'March 4th, 2025',
  'Tue, 4 Mar 2025',
  'Dienstag, 4. März 2025',
  '4 de marzo de 2025',
  '4 mars 2025',
  '4 марта 2025 г.',
  '04-Mar-2025',
])('%s is the fourth of March', (text) => {
  expect(read([text])).toEqual(['2025-03-04T00:00']);
  expect([looksLikeDate(text), isDateOrTime(text.replace(' г.', ''))]).toEqual([true, true]);
});

test.each([
  ['Updated Tue, 4 March 2025 at 2:05 p.m. EST by Ann', ['Tue, 4 March 2025 at 2:05 p.m. EST']],
  ['Stand: 04.03.2025, 10.30 Uhr; nächste am 5. März', ['04.03.2025, 10.30 Uhr', 'am 5. März']],
  ['更新 3月4日 10时', ['3月4日 10时']],
  ['12 markets of 2025, 4.5% up', []],
])('the dates in "%s" are found', (text, dates) => {
  expect(findDates(text).map(([start, end]) => text.slice(start, end))).toEqual(dates);
});

test('words that only resemble a month make no date, and a relative time does', () => {
  expect(['Phone 15 Pro', '2 decks', '4 out of 5', '10:30'].filter(looksLikeDate)).toEqual([]);
  expect(['vor 3 Tagen', 'an hour ago', '4 out 2025'].every(looksLikeDate)).toBe(true);
  expect(['10:30', '9 am – 5 pm', '10:30 news'].map(isTimeOfDay)).toEqual([true, true, false]);
});

test('a time is kept as the page wrote it', () => {
  expect(read(['Mar 4, 2025 at 2:05 PM', '2025-03-04 12:30', '4 Mar 2025, 12:10 a.m.'])).toEqual([
    '2025-03-04T14:05',
    '2025-03-04T12:30',
    '2025-03-04T00:10',
  ]);
});

test.each([
  '03/04/2025',
  '4 March',
  '03/04/25',
  '31 February 2025',
  '2 days ago',
  'Posted 4 March 2025',
  '2025-03-04 12:30 EST',
  '1 May 1850',
  '2025-03-04 25:00',
])('%s stays text', (text) => expect(read([text])).toEqual([undefined]));

test("the column's other dates settle the order, and else the page's language", () => {
  expect(read(['03/04/2025', '25/04/2025'])[0]).toBe('2025-04-03T00:00');
  expect(read(['03/04/2025', '04/25/2025'], true)[0]).toBe('2025-03-04T00:00');
  expect(read(['03/04/2025'], true)[0]).toBe('2025-04-03T00:00');
  expect(read(['03/04/2025', '04/25/2025', '25/04/2025'], true)[0]).toBeUndefined();
});

test.each([
  ['en-GB', 45_750],
  ['fr', 45_750],
  ['en', '03/04/2025'],
  ['en-US', '03/04/2025'],
])('in %s, a workbook holds %s', async (language, cell) => {
  const html = framed(repeat(5, (index) => card(index, `<time>0${index + 3}/04/2025</time>`))).replace(
    '"en"',
    language,
  );
  const [names, first] = readWorkbook(await exportTable(listsIn(html)[0].table, 'xlsx'));
  expect(first[names.indexOf('Date')]).toBe(cell);
});
