// Learns, extracts and repairs in terms of plain data, for the library and the command line.
import { repair as repairOn } from './repair/repair.ts';
import { verify as verifyOn, type Health } from './verification/verify.ts';
import type { Page } from '../page/page.ts';
import type { Data, Table } from '../tables/table.ts';
import type { FieldPath } from './model/catalog.ts';
import { applyWrapper } from './rules/extract.ts';
import { dataOf } from './model/extracted.ts';
import { inferCatalog, toLabels } from './model/labels.ts';
import { learnWrapper, type LearnerName } from './learners.ts';
import { buildTable } from './rows.ts';
import type { Wrapper } from './model/wrapper.ts';

export interface LearnOptions {
  /** The default is STALKER. */
  learner?: LearnerName;
}

export interface Extraction extends Health {
  data: Data;
  /** This holds the same data as rows. */
  table: Table;
}

/** `data` holds values as the page shows them. `name` stands for the page in an error. */
export function learn(
  examples: readonly { page: Page; data: object; name?: string }[],
  options: LearnOptions = {},
): Wrapper {
  const catalog = inferCatalog(examples.map(({ data }) => data));
  const labelled = examples.map(({ page, data, name }, index) => ({
    page,
    labelled: toLabels(data, catalog),
    name: name ?? `example ${index + 1}`,
  }));
  return learnWrapper(catalog, labelled, options.learner);
}

export function extract(wrapper: Wrapper, page: Page): Extraction {
  const extracted = applyWrapper(wrapper, page);
  return {
    data: dataOf(extracted, wrapper.fields),
    table: buildTable(page, extracted, wrapper.fields),
    ...verifyOn(wrapper, page, extracted),
  };
}

export function verify(wrapper: Wrapper, page: Page): Health {
  return verifyOn(wrapper, page);
}

export interface Repair {
  status: 'healthy' | 'repaired' | 'refused';
  /** This is the new wrapper if it was repaired, and otherwise the old one. */
  wrapper: Wrapper;
  /** These fields got new rules, or are in doubt. */
  fields: FieldPath[];
  /** This says why the repair was refused. */
  reason?: string;
}

export function repair(wrapper: Wrapper, pages: readonly Page[]): Repair {
  const result = repairOn(wrapper, pages);
  if (result.status === 'healthy') return { status: 'healthy', wrapper, fields: [] };
  const { status, fields } = result;
  return status === 'repaired'
    ? { status, fields, wrapper: result.wrapper }
    : { status, fields, wrapper, reason: result.reason };
}
