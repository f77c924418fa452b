// After a site has changed, is the data still right, or is the break noticed and repaired?
import * as v from 'valibot';
import { meanOf, shareOf } from '../../src/core/iterables.ts';
import { extract, learn, repair, type Wrapper } from '../../src/index.ts';
import { readCases } from '../cases.ts';
import { type Figures, type Options, prefixFigures, printTable } from '../part.ts';
import { firstExamples, type KnownPage, knownPages, PagesSchema, readSites, type Site } from './corpus.ts';
import { tryToLearn } from './report.ts';
import { scoreFields } from './scoring.ts';

const TruthSchema = v.object({
  shape: v.picklist(['list', 'detail']),
  before: PagesSchema,
  after: PagesSchema,
});

const OUTCOMES = [
  'survived',
  'repaired',
  'refused',
  'false alarm',
  'wrong repair',
  'silently wrong',
  'not learned',
] as const;
type Outcome = (typeof OUTCOMES)[number];

const EXAMPLES = 3;

/** The F1 that counts as right: over all fields, and in each. */
const RIGHT = { mean: 0.9, each: 0.7 };

function attempt(
  wrapper: Wrapper,
  taught: readonly KnownPage[],
  pages: readonly KnownPage[],
): { scores: number[]; isHealthy: boolean } {
  const results = pages.map(({ page }) => extract(wrapper, page));
  const scores = scoreFields(
    taught.map(({ data }) => data),
    pages.map(({ data }, index) => ({ wanted: data, found: results[index].data })),
  );
  return { scores: [...scores.values()], isHealthy: results.every(({ healthy }) => healthy) };
}

function follow(shape: Site['shape'], from: readonly KnownPage[], to: readonly KnownPage[]): Outcome {
  const isRight = (scores: number[]): boolean =>
    meanOf(scores, Number) >= RIGHT.mean && Math.min(...scores) >= RIGHT.each;
  const taught = firstExamples(shape, from, EXAMPLES);
  const wrapper = tryToLearn(taught);
  if (!wrapper) return 'not learned';
  const first = attempt(wrapper, taught, to);
  if (isRight(first.scores)) return first.isHealthy ? 'survived' : 'false alarm';
  if (first.isHealthy) return 'silently wrong';
  const mended = repair(
    wrapper,
    to.map(({ page }) => page),
  );
  if (mended.status === 'refused') return 'refused';
  return isRight(attempt(mended.wrapper, taught, to).scores) ? 'repaired' : 'wrong repair';
}

export function reportDrift({ folder, listsCases }: Options): Figures {
  const cases = readCases(folder, 'drift', TruthSchema).map((each) => {
    const [before, after] = [each.truth.before, each.truth.after].map((pages) => knownPages(each, pages));
    return {
      id: each.id,
      forward: follow(each.truth.shape, before, after),
      backward: follow(each.truth.shape, after, before),
    };
  });
  printTable(
    (['forward', 'backward'] as const).map((direction) => ({
      direction,
      ...Object.fromEntries(
        OUTCOMES.map((outcome) => [
          outcome,
          String(cases.filter((each) => each[direction] === outcome).length),
        ]),
      ),
    })),
  );
  if (listsCases)
    printTable(
      cases.filter(({ forward, backward }) =>
        [forward, backward].some((outcome) => OUTCOMES.indexOf(outcome) > 1),
      ),
    );
  const rightPages = readSites(folder).flatMap(({ shape, pages }) => {
    const taught = firstExamples(shape, pages, EXAMPLES);
    const wrapper = learn(taught);
    return pages
      .slice(taught.length)
      .map((page) => attempt(wrapper, taught, [page]))
      .filter(({ scores }) => scores.every((score) => score === 1));
  });
  const unhealthy = shareOf(rightPages, ({ isHealthy }) => !isHealthy);
  console.log(
    `\nOf ${rightPages.length} pages that are extracted correctly, ${unhealthy.toFixed(3)} are called unhealthy.`,
  );
  return {
    sites: cases.length,
    ...prefixFigures('forward', countOutcomes(cases.map(({ forward }) => forward))),
    ...prefixFigures('backward', countOutcomes(cases.map(({ backward }) => backward))),
    'correct pages called unhealthy': unhealthy,
  };
}

function countOutcomes(outcomes: readonly Outcome[]): Figures {
  const count = (...kinds: Outcome[]): number => outcomes.filter((each) => kinds.includes(each)).length;
  return {
    right: count('survived', 'repaired'),
    'false alarms': count('false alarm'),
    unnoticed: count('wrong repair', 'silently wrong'),
  };
}
