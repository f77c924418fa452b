// Learning and extracting in terms of plain data, for the library and the command line.
import type { Page } from '../page/page.ts';
import type { Data, Table } from '../tables/table.ts';
import { applyWrapper } from './extract.ts';
import { dataOf, hasValues } from './extracted.ts';
import { catalogOf, labelsOf } from './labels.ts';
import { learnWrapper, type LearnerName } from './learners.ts';
import { tableOf } from './rows.ts';
import type { Wrapper } from './wrapper.ts';

export interface LearnOptions {
  /** STALKER by default. */
  learner?: LearnerName;
}

export interface Extraction {
  data: Data;
  /** The same data as rows. */
  table: Table;
  healthy: boolean;
}

/** `data` holds values as the page shows them. `name` stands for the page in an error. */
export function learn(
  examples: readonly { page: Page; data: object; name?: string }[],
  options: LearnOptions = {},
): Wrapper {
  const catalog = catalogOf(examples.map(({ data }) => data));
  const labelled = examples.map(({ page, data, name }, index) => ({
    page,
    labelled: labelsOf(data, catalog),
    name: name ?? `example ${index + 1}`,
  }));
  return learnWrapper(catalog, labelled, options.learner);
}

export function extract(wrapper: Wrapper, page: Page): Extraction {
  const extracted = applyWrapper(wrapper, page);
  return {
    data: dataOf(extracted, wrapper.fields),
    table: tableOf(page, extracted, wrapper.fields),
    healthy: hasValues(extracted),
  };
}
