// Scores Auto on labelled pages: with the shipped weights, and with weights that never saw the page's site.
import type { Span } from '../../src/core/page/page.ts';
import { textOf } from '../../src/core/page/text.ts';
import type { Weights } from '../../src/core/regions/auto/ranker.ts';
import { choose, rank } from '../../src/core/regions/auto/ranking.ts';
import { rowsOf } from '../../src/core/tables/table.ts';
import { tabulate } from '../../src/core/tables/tabulate.ts';
import { runToCompletion } from '../../src/core/task.ts';
import { Random } from '../random.ts';
import type { Case, Dataset } from './dataset.ts';
import { type PageScore, scorePage } from './scoring.ts';
import { train } from './training.ts';

/** Each fit then sees four fifths of the sites, and a run stays within minutes. */
const FOLDS = 5;
const FOLD_SEED = 1;

export type Scored = PageScore & { of: Case; regions: (readonly Span[])[] };

export function scoreCase(of: Case, weights: Weights): Scored {
  const regions = choose(rank(of.example.candidates, weights)).map(({ records }) => records);
  const reported = regions.map((records) => {
    const rows = rowsOf(runToCompletion(tabulate(of.page, records)).table);
    return records.map((record, row) => ({ text: textOf(of.page, record), fields: rows[row] }));
  });
  return { ...scorePage(of.truth, reported), of, regions };
}

/** The sites that each fit leaves out. */
export function foldsOf(cases: readonly { site: string }[]): Set<string>[] {
  const sites = new Random(FOLD_SEED).shuffled([...new Set(cases.map(({ site }) => site))]);
  return Array.from(
    { length: Math.min(FOLDS, sites.length) },
    (_, fold) => new Set(sites.filter((_site, index) => index % FOLDS === fold)),
  );
}

/** For each site, weights that were fitted without it. */
export function heldOutWeights({ cases, examples }: Dataset): (site: string) => Weights {
  const fits = foldsOf(cases).map((heldOut) => ({
    heldOut,
    weights: train(examples.filter(({ site }) => !heldOut.has(site))),
  }));
  return (site) => (fits.find(({ heldOut }) => heldOut.has(site)) ?? fits[0]).weights;
}

export function crossValidate(dataset: Dataset, weightsFor = heldOutWeights(dataset)): Scored[] {
  return dataset.cases.map((each) => scoreCase(each, weightsFor(each.site)));
}
