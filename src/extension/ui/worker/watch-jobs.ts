// The worker's jobs for setting up a watch.
import { getOutline } from '../../../core/page/outline.ts';
import { InputError } from '../../../core/errors.ts';
import { sampleEvenly } from '../../../core/iterables.ts';
import type { Extent, Span } from '../../../core/page/page.ts';
import { shownColumns, type Table } from '../../../core/tables/table.ts';
import type { Condition } from '../../../jobs/watching/conditions.ts';
import { presentState } from '../../../jobs/watching/evaluate.ts';
import { findAmountInText, findAmountInOutline, findMainPrice } from '../../../core/values/prices.ts';
import { read, type Subject, subjectForPart, textsOf } from '../../../jobs/watching/subject.ts';
import { wrapperForList } from '../../../core/wrappers/detected-list.ts';
import type { Wrapper } from '../../../core/wrappers/wrapper.ts';
import type { Captured } from '../../messages.ts';
import { pageOf } from './pages.ts';

/** So many texts, cut to this length, tell whether a fresh load shows the same page. */
const EXPECTED_TEXTS = 80;
const EXPECTED_LENGTH = 60;

/** A part with more lines is a section that happens to name a price. */
const MAX_PRICE_LINES = 3;

export async function priceOn(key: string): Promise<ReturnType<typeof findMainPrice>> {
  return findMainPrice(await pageOf(key));
}

export async function holdsPrice(key: string, at: Extent): Promise<boolean> {
  const outline = getOutline(await pageOf(key), at);
  return (
    outline.lines.length <= MAX_PRICE_LINES &&
    findAmountInText(findAmountInOutline(outline)?.text ?? '', '.', true) !== undefined
  );
}

export async function partSubject(key: string, at: Extent): Promise<Subject> {
  return subjectForPart(await pageOf(key), at);
}

export async function listWrapper(
  key: string,
  records: readonly Span[],
  table: Table,
  sources: Captured['sources'],
): Promise<Wrapper> {
  return wrapperForList(
    await pageOf(key),
    records,
    table,
    new Map(sources.map(({ column, cells }) => [column, cells])),
  );
}

export async function watchNow(
  key: string,
  subject: Subject,
  conditions: readonly Condition[],
): Promise<{ fields: string[]; expected: string[]; present: ReturnType<typeof presentState> }> {
  const reading = read(subject, await pageOf(key));
  if (!reading) throw new InputError('This part cannot be found again. Pick a larger one.');
  const table = reading.table();
  return {
    fields: table ? shownColumns(table).map(({ name }) => name) : [],
    expected: sampleEvenly(textsOf(reading), EXPECTED_TEXTS).map((text) => text.slice(0, EXPECTED_LENGTH)),
    present: presentState(conditions, reading),
  };
}
