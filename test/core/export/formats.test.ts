import { expect, test } from 'vitest';
import { toTsv } from '../../../src/core/export/delimited.ts';
import { textColumn } from '../../../src/core/tables/table.ts';
import { exportTable, type Column, type Format } from '../../../src/index.ts';
import { readWorkbook } from '../../support/workbook.ts';

const AWKWARD = ['你好', 'Zoë', '007', '=1+1', '-5', 'say "hi"', 'two\nlines'];

const tableOf = (...columns: Column[]) => ({ rowCount: columns[0].cells.length, columns });
const textOf = async (format: Format, ...columns: Column[]) =>
  Buffer.from(await exportTable(tableOf(...columns), format)).toString();

test('CSV has a byte order mark, keeps text whole, and defuses formulas but not numbers', async () => {
  expect(await textOf('csv', textColumn('Value', AWKWARD))).toBe(
    '\ufeffValue\r\n你好\r\nZoë\r\n"007"\r\n\'=1+1\r\n-5\r\n"say ""hi"""\r\n"two\nlines"\r\n',
  );
});

test.each(['+A1', '-1+1', '@SUM(A1)', ' =A1', '＝A1'])(
  '%s is defused in cells, headers and copied text',
  async (formula) => {
    expect(await textOf('csv', textColumn(formula, [formula]))).toBe(`\ufeff'${formula}\r\n'${formula}\r\n`);
    expect(toTsv(tableOf(textColumn('A', [formula]), textColumn('B', ['x\ty'])))).toBe(
      `A\tB\n'${formula}\t"x\ty"`,
    );
  },
);

test('a workbook keeps text whole and holds no formula', async () => {
  const cells = readWorkbook(await exportTable(tableOf(textColumn('Value', AWKWARD)), 'xlsx')).flat();
  expect(cells).toEqual(['Value', '你好', 'Zoë', '007', '=1+1', -5, 'say "hi"', 'two\nlines']);
});

test("a workbook's prices are numbers, read in the column's convention", async () => {
  const prices: Column = {
    ...textColumn('Price', ['1.299 €', '0,50 €', 'Free', '12%'], 'price'),
    decimalMark: ',',
  };
  expect(readWorkbook(await exportTable(tableOf(prices), 'xlsx')).flat()).toEqual([
    'Price',
    1299,
    0.5,
    'Free',
    0.12,
  ]);
});

test('JSON keeps every value, without hidden columns or raw control characters', async () => {
  const columns = [textColumn('__proto__', ['\u009b31m']), { ...textColumn('Secret', ['x']), hidden: true }];
  expect(await textOf('jsonl', ...columns)).toBe('{"__proto__":"\\u009b31m"}\n');
  expect(JSON.parse(await textOf('json', textColumn('Value', AWKWARD)))).toEqual(
    AWKWARD.map((Value) => ({ Value })),
  );
});

test('XML escapes text and makes valid, distinct element names', async () => {
  const xml = await textOf(
    'xml',
    textColumn('Price (€)', ['<b>&\u0001']),
    textColumn('Price $', ['']),
    textColumn('2024', ['x']),
  );
  expect(xml).toContain('<Price>&lt;b&gt;&amp;</Price>\n    <Price_2></Price_2>\n    <_2024>x</_2024>');
});
