import { parse } from 'parse5';
import { readPage } from '../../src/capture/html.ts';
import { compare } from '../../src/core/changes/compare.ts';
import { outlineOf } from '../../src/core/changes/outline.ts';
import { median } from '../../src/core/collections.ts';
import type { Page } from '../../src/core/page/page.ts';
import { readCases } from '../cases.ts';
import { printTable, time, type Options } from '../part.ts';
import { Random } from '../random.ts';
import { StepsSchema } from './report.ts';

const SMALL = 2000;

/** Outlines are remembered for each Page, so every run gets copies that have none. */
function timeComparison(before: Page, after: Page): number {
  return time(() => compare(outlineOf({ ...before }), outlineOf({ ...after })), 9);
}

const rowAt = (index: number): string =>
  `<tr><td><a href="/${index}">Item ${index.toString(36)}</a></td><td>$${index % 97}.00</td><td>In stock</td></tr>`;

/** From a list's rows to those of its next version. */
const SHAPES: Record<string, (rows: string[]) => [string[], string[]]> = {
  'one row changed': (rows) => [rows, rows.with(rows.length >> 1, rowAt(-1))],
  'every row shuffled': (rows) => [rows, new Random(1).shuffled(rows)],
  'all rows alike, one added': (rows) => [
    rows.map(() => rows[0]),
    rows.map(() => rows[0]).toSpliced(rows.length >> 1, 0, rowAt(-1)),
  ],
  'every price changed': (rows) => [rows, rows.map((row) => row.replace('.00', '.50'))],
};

export function reportChangeSpeed({ folder }: Options): void {
  const ratios = readCases(folder, 'changes', StepsSchema).flatMap((each) =>
    each.truth.steps.map((step) => {
      const html = each.html(step.new);
      return timeComparison(readPage(each.html(step.old)), readPage(html)) / time(() => parse(html));
    }),
  );
  const growth = Object.entries(SHAPES).map(([shape, change]) => {
    const [small, large] = [SMALL, 10 * SMALL].map((count) => {
      const [before, after] = change(Array.from({ length: count }, (_, index) => rowAt(index))).map((rows) =>
        readPage(`<table>${rows.join('')}</table>`),
      );
      return timeComparison(before, after);
    });
    return { measure: `20,000 rows against 2,000: ${shape}`, ratio: large / small };
  });
  printTable([
    { measure: 'Hashing and comparing two versions, against parse5 on one', ratio: median(ratios) },
    ...growth,
  ]);
}
