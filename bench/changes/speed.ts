import { parse } from 'parse5';
import { readPage } from '../../src/capture/html.ts';
import { compare } from '../../src/core/changes/compare.ts';
import { getOutline } from '../../src/core/page/outline.ts';
import { median } from '../../src/core/iterables.ts';
import type { Page } from '../../src/core/page/page.ts';
import { readCases } from '../cases.ts';
import { type Options, printTable, time } from '../part.ts';
import { Random } from '../random.ts';
import { StepsSchema } from './report.ts';

const SMALL = 2000;

/** Outlines are remembered for each Page, so every run gets copies that have none. */
function timeComparison(before: Page, after: Page): number {
  return time(() => compare(getOutline({ ...before }), getOutline({ ...after })), 9);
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
    // Ten short lists, so that both sides have the same memory to go through and to collect.
    const [small, large] = [10, 1].map((lists) => {
      const rows = Array.from({ length: (10 * SMALL) / lists }, (_, index) => rowAt(index));
      const pairs = Array.from({ length: lists }, () =>
        change(rows).map((version) => readPage(`<table>${version.join('')}</table>`)),
      );
      return (
        time(() =>
          pairs
            .map(([before, after]) => [getOutline({ ...before }), getOutline({ ...after })])
            .map(([before, after]) => compare(before, after)),
        ) / lists
      );
    });
    return { measure: `20,000 rows against 2,000: ${shape}`, ratio: large / small };
  });
  printTable([
    { measure: 'Hashing and comparing two versions, against parse5 on one', ratio: median(ratios) },
    ...growth,
  ]);
}
