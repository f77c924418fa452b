// Puts all the learners behind one interface.
import { InputError } from '../errors.ts';
import { extendProfile } from './verification/profile/profiling.ts';
import { listValueNodes, type CatalogNode } from './model/catalog.ts';
import { createSoftMealyLearner } from './classic/softmealy.ts';
import { learnMachines } from './classic/tuples.ts';
import { createWienLearner } from './classic/wien.ts';
import type { Example } from './model/labels.ts';
import { learnFields } from './learning/stalker.ts';
import { learnUrlPattern } from './url-pattern.ts';
import type { Wrapper } from './model/wrapper.ts';
import type { Page } from '../page/page.ts';

type Learner = (
  catalog: readonly CatalogNode[],
  examples: readonly Example[],
) => Pick<Wrapper, 'fields' | 'machines'>;

const LEARNERS = {
  stalker: (catalog, examples) => ({ fields: learnFields(catalog, examples) }),
  wien: (catalog, examples) => learnMachines(catalog, examples, createWienLearner('HLRT')),
  'wien-lr': (catalog, examples) => learnMachines(catalog, examples, createWienLearner('LR')),
  softmealy: (catalog, examples) => learnMachines(catalog, examples, createSoftMealyLearner('single-pass')),
  'softmealy-multi': (catalog, examples) =>
    learnMachines(catalog, examples, createSoftMealyLearner('multi-pass')),
} satisfies Record<string, Learner>;

export type LearnerName = keyof typeof LEARNERS;
export const LEARNER_NAMES = Object.keys(LEARNERS) as LearnerName[];

export function learnWrapper(
  catalog: readonly CatalogNode[],
  examples: readonly Example[],
  learner: LearnerName = 'stalker',
): Wrapper {
  if (examples.length === 0 || listValueNodes(catalog).length === 0)
    throw new InputError('There is nothing to learn from: no field is labelled.');
  const pages = examples.map(({ page }) => page);
  return extendProfile(createWrapper(LEARNERS[learner](catalog, examples), pages), pages);
}

/** Names some rules after the site of the pages that they were learned on, and gives them a pattern for its addresses. */
export function createWrapper(rules: Pick<Wrapper, 'fields' | 'machines'>, pages: readonly Page[]): Wrapper {
  const urls = pages.map(({ url }) => url).filter((url) => URL.canParse(url));
  const name = urls.length > 0 ? new URL(urls[0]).hostname.replace(/^www\./, '') : '';
  return { name: name || 'Wrapper', pattern: learnUrlPattern(rules.fields, urls), ...rules };
}
