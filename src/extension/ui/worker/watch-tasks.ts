// The worker's jobs for setting up a watch.

import { InputError } from '../../../core/errors.ts';
import { getOutline } from '../../../core/page/outline.ts';
import type { Extent, Span } from '../../../core/page/page.ts';
import { shownColumns, type Table } from '../../../core/tables/table.ts';
import { findAmountInOutline, findAmountInText, findMainPrice } from '../../../core/values/prices.ts';
import { learnFromDetectedList } from '../../../core/wrappers/detected-list.ts';
import type { Wrapper } from '../../../core/wrappers/model/wrapper.ts';
import { previewConditions } from '../../../jobs/comparing/evaluate.ts';
import { keepReadable } from '../../../jobs/comparing/redesign.ts';
import type { Condition } from '../../../jobs/model/conditions.ts';
import { createPartReading, observe, observePage } from '../../../jobs/model/observation.ts';
import type { JobReading } from '../../../jobs/model/reading.ts';
import { sampleTexts } from '../../../jobs/source/load-method.ts';
import type { CapturedScan } from '../../messages.ts';
import { jobs, readBaselines } from '../../store/jobs.ts';
import { getPage } from './pages.ts';

/** A part with more lines is a section that happens to name a price. */
const MAX_PRICE_LINES = 3;

export async function priceOn(key: string): Promise<ReturnType<typeof findMainPrice>> {
  return findMainPrice(await getPage(key));
}

export async function holdsPrice(key: string, at: Extent): Promise<boolean> {
  const outline = getOutline(await getPage(key), at);
  return (
    outline.lines.length <= MAX_PRICE_LINES &&
    findAmountInText(findAmountInOutline(outline)?.text ?? '', '.', true) !== undefined
  );
}

export async function partReading(key: string, at: Extent): Promise<JobReading> {
  return createPartReading(await getPage(key), at);
}

export async function listWrapper(
  key: string,
  records: readonly Span[],
  table: Table,
  sources: CapturedScan['sources'],
): Promise<Wrapper> {
  return learnFromDetectedList(
    await getPage(key),
    records,
    table,
    new Map(sources.map(({ column, cells }) => [column, cells])),
  );
}

export async function watchNow(
  key: string,
  reading: JobReading,
  conditions: readonly Condition[],
): Promise<{ fields: string[]; expected: string[][]; present: ReturnType<typeof previewConditions> }> {
  const observation = observePage(reading, await getPage(key));
  if (!observation) throw new InputError('This part cannot be found again. Pick a larger one.');
  const table = observation.table();
  return {
    fields: table ? shownColumns(table).map(({ name }) => name) : [],
    expected: sampleTexts(observation),
    present: previewConditions(conditions, observation),
  };
}

/** Returns the table that a watch found at its last good check, if it found one. */
export async function readWatchedTable(id: string): Promise<Table | undefined> {
  const job = await jobs.get(id);
  const baselines = (await readBaselines(id)).filter((each) => each !== undefined);
  const latest = job && keepReadable(job.reading, baselines).at(-1);
  return job && latest && observe(job.reading, latest)?.table();
}
