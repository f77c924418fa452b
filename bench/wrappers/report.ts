// Compares the learners, and co-testing with examples chosen at random.
import { InputError } from '../../src/core/errors.ts';
import { maxBy, meanOf, shareOf, sumOf } from '../../src/core/iterables.ts';
import { findDisagreements } from '../../src/core/wrappers/training/co-testing.ts';
import { applyWrapper } from '../../src/core/wrappers/rules/extract.ts';
import { dataOf } from '../../src/core/wrappers/model/extracted.ts';
import { LEARNER_NAMES, type LearnerName } from '../../src/core/wrappers/learners.ts';
import { tokensOf } from '../../src/core/wrappers/model/tokens.ts';
import type { ListField } from '../../src/core/wrappers/model/wrapper.ts';
import { extract, learn, type Wrapper } from '../../src/index.ts';
import { type Figures, type Options, prefixFigures, printTable } from '../part.ts';
import { Random } from '../random.ts';
import { firstExamples, type KnownPage, readSites, type Site } from './corpus.ts';
import { leavesOf, scoreFields } from './scoring.ts';

const EXAMPLE_COUNTS = [1, 3, 5];

/** Each site is started from this many different first examples, since one start says little. */
const STARTS = 4;

/** Nothing where the learner cannot express the examples. */
export function tryToLearn(examples: readonly KnownPage[], learner?: LearnerName): Wrapper | undefined {
  try {
    return learn(examples, { learner });
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function scores(
  wrapper: Wrapper | undefined,
  shown: readonly KnownPage[],
  tests: readonly KnownPage[],
): number[] {
  const comparisons = tests.map(({ page, data }) => ({
    wanted: data,
    found: wrapper && extract(wrapper, page).data,
  }));
  return [
    ...scoreFields(
      shown.map(({ data }) => data),
      comparisons,
    ).values(),
  ];
}

function summarise(all: readonly number[]): Record<'f1' | 'perfect', number> {
  return { f1: meanOf(all, (score) => score), perfect: shareOf(all, (score) => score === 1) };
}

function summary(all: readonly number[]): string {
  const { f1, perfect } = summarise(all);
  return `${f1.toFixed(3)} / ${perfect.toFixed(2)}`;
}

/** Returns the F1 of every field of every site, when the wrapper is learned from `count` examples. */
function scoreLearner(sites: readonly Site[], count: number, learner?: LearnerName): number[] {
  return sites.flatMap(({ shape, pages }) => {
    const examples = firstExamples(shape, pages, count);
    const tests = pages.slice(shape === 'list' ? 1 : Math.max(3, count));
    return scores(tryToLearn(examples, learner), examples, tests);
  });
}

export function reportDefaultLearner({ folder }: Options): Figures {
  const sites = readSites(folder);
  const figures: Figures = { sites: sites.length };
  const rows = EXAMPLE_COUNTS.map((count) => {
    const own = summarise(scoreLearner(sites, count));
    Object.assign(figures, prefixFigures(`from ${count}`, own));
    return { examples: String(count), ...own };
  });
  printTable(rows);
  return figures;
}

export function reportLearners({ folder }: Options): void {
  const sites = readSites(folder);
  printTable(
    LEARNER_NAMES.map((learner) => ({
      'f1 / perfect': learner,
      ...Object.fromEntries(
        EXAMPLE_COUNTS.map((count) => [`from ${count}`, summary(scoreLearner(sites, count, learner))]),
      ),
    })),
  );
}

/** Something that could be labelled next: a page, or one record of a list's page. */
interface Unit {
  page: KnownPage;
  item?: unknown;
}

type Chooser = (left: readonly Unit[], wrapper: Wrapper | undefined, random: Random) => Unit;

const atRandom: Chooser = (left, _, random) => random.pick(left);

/** With no disagreement there is no question, and a unit is taken at random. */
const byCoTesting: Chooser = (left, wrapper, random) => {
  const doubts = new Map<Unit, number>();
  for (const known of wrapper ? new Set(left.map(({ page }) => page)) : []) {
    const fields = wrapper?.fields ?? [];
    for (const { records, dissentShare: doubt } of findDisagreements(
      tokensOf(known.page),
      applyWrapper({ fields }, known.page),
      fields,
    )) {
      const list = fields.find((field): field is ListField => field.type === 'list');
      const values = new Set(
        list && records[1] ? leavesOf(dataOf(records[1], list.fields)).map(({ value }) => value) : [],
      );
      const shared = ({ item }: Unit): number => shareOf(leavesOf(item), ({ value }) => values.has(value));
      const unit = maxBy(
        left.filter(({ page }) => page === known),
        shared,
      );
      if (unit) doubts.set(unit, (doubts.get(unit) ?? 0) + doubt);
    }
  }
  return maxBy(doubts, ([, doubt]) => doubt)?.[0] ?? random.pick(left);
};

/** Examples come from the first half of a site's pages, and the wrapper is tested on the second. */
function learningCurve({ shape, pages }: Site, choose: Chooser, seed: number): number[][] {
  const half = Math.ceil(pages.length / 2);
  const units = pages
    .slice(0, half)
    .flatMap((page): Unit[] =>
      shape === 'list' ? (page.data.items as unknown[]).map((item) => ({ page, item })) : [{ page }],
    );
  const random = new Random(seed);
  const chosen = new Set([random.pick(units)]);
  const examplesOf = (): KnownPage[] =>
    [...new Set([...chosen].map(({ page }) => page))].map((page) =>
      shape === 'list'
        ? {
            ...page,
            data: {
              items: units.filter((unit) => unit.page === page && chosen.has(unit)).map(({ item }) => item),
            },
          }
        : page,
    );
  const first = examplesOf();
  return [1, 2, 3].map(() => {
    const wrapper = tryToLearn(examplesOf());
    const left = units.filter((unit) => !chosen.has(unit));
    if (left.length > 0) chosen.add(choose(left, wrapper, random));
    return scores(wrapper, first, pages.slice(half));
  });
}

export function reportCoTesting({ folder }: Options): void {
  const sites = readSites(folder);
  printTable(
    Object.entries({ 'at random': atRandom, 'by co-testing': byCoTesting }).map(([name, choose]) => {
      const curves = sites.flatMap((site) =>
        Array.from({ length: STARTS }, (_, seed) => learningCurve(site, choose, seed)),
      );
      const at = (step: number): number[] => curves.flatMap((curve) => curve[step]);
      const wrong = sumOf(at(2), (score) => Number(score < 1));
      return {
        'f1 / perfect': name,
        'from 1': summary(at(0)),
        'from 2': summary(at(1)),
        'from 3': summary(at(2)),
        'imperfect fields left': `${wrong} of ${at(2).length}`,
      };
    }),
  );
}
