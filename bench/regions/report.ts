import { groupBy, meanOf } from '../../src/core/iterables.ts';
import { FITTED_WEIGHTS, type Weights } from '../../src/core/regions/auto/ranker.ts';
import { choose, rank } from '../../src/core/regions/auto/ranking.ts';
import { findRegions, rowsOf } from '../../src/index.ts';
import { type Figures, type Options, prefixFigures, printTable } from '../part.ts';
import { fromHtml, type LabelledPage, readCorpus, rendered } from './corpus.ts';
import { type Dataset, loadDataset } from './dataset.ts';
import type { Example } from './examples.ts';
import { type PageScore, scorePage, summarise } from './scoring.ts';
import { crossValidate, heldOutWeights, scoreCase } from './validation.ts';

const CAPTURES = { live: 'rendered', html: 'HTML alone' } as const;

/** Scores the library's `findRegions`, and so the shipped weights, on both captures. */
export async function reportShippedRegions({ folder, listsCases }: Options): Promise<Figures> {
  const corpus = readCorpus(folder);
  const figures: Figures = { pages: corpus.length };
  const rows = [];
  for (const [capture, pages] of [
    [CAPTURES.live, await rendered(corpus)],
    [CAPTURES.html, fromHtml(corpus)],
  ] as const) {
    const scores = pages.map(scoreFoundRegions);
    const summary = summarise(scores);
    const inexact = pages.filter((_, index) => !scores[index].exact).map(({ id }) => id);
    rows.push({ capture, ...summary, ...(listsCases && { 'not exact': inexact.join(', ') }) });
    Object.assign(figures, prefixFigures(capture, summary));
  }
  printTable(rows);
  return figures;
}

function scoreFoundRegions({ page, truth }: LabelledPage): PageScore {
  const reported = findRegions(page)
    .filter(({ kind }) => kind === 'data')
    .map(({ texts, table }) => rowsOf(table).map((fields, row) => ({ text: texts[row], fields })));
  return scorePage(truth, reported);
}

export async function reportRegions({ folder, listsCases }: Options): Promise<void> {
  const dataset = await loadDataset(folder);
  const weightsFor = heldOutWeights(dataset);
  const heldOut = crossValidate(dataset, weightsFor);
  const runs = {
    'cross-validated': heldOut,
    shipped: dataset.cases.map((each) => scoreCase(each, FITTED_WEIGHTS)),
  };
  printTable(
    Object.entries(runs).flatMap(([weights, scores]) =>
      Object.entries(CAPTURES).map(([source, capture]) => ({
        weights,
        capture,
        ...summarise(scores.filter(({ of }) => of.page.source === source)),
      })),
    ),
  );
  console.log();
  printTable(candidateRows(dataset, weightsFor));
  if (!listsCases) return;
  console.log('\nCross-validated pages that are not exact, with the best f1 among their candidates:\n');
  printTable(
    heldOut
      .filter(({ exact }) => !exact)
      .toSorted((a, b) => a.f1 - b.f1)
      .map(({ of, f1, found, wanted }) => ({
        page: of.id,
        capture: CAPTURES[of.page.source],
        records: `${found} of ${wanted}`,
        f1,
        reachable: Math.max(0, ...of.example.candidates.map(({ quality }) => quality)),
      })),
  );
}

/** Whether the right list is among the candidates, and whether held-out weights choose it. */
function candidateRows(
  { cases, examples }: Dataset,
  weightsFor: (site: string) => Weights,
): Record<string, string | number>[] {
  const varied = groupBy(
    examples.filter(({ variation }) => variation),
    ({ variation }) => variation ?? '',
  );
  const plain = Object.entries(CAPTURES).map(
    ([source, name]) =>
      [
        name,
        cases
          .filter(({ page, example }) => page.source === source && example.hasList)
          .map(({ example }) => example),
      ] as const,
  );
  const chosenQuality = ({ site, candidates, hasList }: Example): number => {
    const [first] = choose(rank(candidates, weightsFor(site)));
    return first
      ? (candidates.find(({ records }) => records === first.records)?.quality ?? 0)
      : Number(!hasList);
  };
  return [...plain, ...varied].map(([pages, own]) => ({
    pages,
    reachable: meanOf(own, ({ candidates, hasList }) =>
      Math.max(Number(!hasList), ...candidates.map(({ quality }) => quality)),
    ),
    chosen: meanOf(own, chosenQuality),
  }));
}
