// Whether a plain fetch of a page gives a wrapper what the browser showed.

import { targetOf } from '../../core/changes/addresses.ts';
import { shareOf, sampleEvenly } from '../../core/iterables.ts';
import type { Page } from '../../core/page/page.ts';
import { normalizeText } from '../../core/page/text.ts';
import { applyWrapper } from '../../core/wrappers/extract.ts';
import { tableOf } from '../../core/wrappers/rows.ts';
import type { Wrapper } from '../../core/wrappers/wrapper.ts';

/** For each column, some of its values. */
export type Expected = string[][];

const SAMPLE_SIZE = 20;
/** A record or two may have come or gone between two loads. */
const MIN_AGREEMENT = 0.75;

/** With figures masked, since counters move, and without images, which load lazily. */
function valuesOn(wrapper: Wrapper, page: Page): string[][] {
  return tableOf(page, applyWrapper(wrapper, page), wrapper.fields).columns.map(({ kind, cells }) =>
    kind === 'image'
      ? []
      : cells
          .filter(Boolean)
          .map((cell) => (kind === 'link' ? targetOf(cell) : normalizeText(cell).replace(/\d+/g, '0'))),
  );
}

export function expectedOf(wrapper: Wrapper, page: Page): Expected {
  return valuesOn(wrapper, page).map((values) => [...sampleEvenly(values, SAMPLE_SIZE)]);
}

export function bearsOut(wrapper: Wrapper, page: Page, expected: Expected): boolean {
  const shown = valuesOn(wrapper, page).map((values) => new Set(values));
  return expected.every(
    (values, column) =>
      values.length === 0 || shareOf(values, (value) => shown[column].has(value)) >= MIN_AGREEMENT,
  );
}
