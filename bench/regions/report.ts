import { FITTED_WEIGHTS } from '../../src/core/regions/auto/ranker.ts';
import { printTable, type Options } from '../part.ts';
import { loadDataset } from './dataset.ts';
import { summarise } from './scoring.ts';
import { crossValidate, scoreCase } from './validation.ts';

const CAPTURES = { live: 'rendered', html: 'HTML alone' } as const;

export async function reportRegions({ folder, listsCases }: Options): Promise<void> {
  const dataset = await loadDataset(folder);
  const heldOut = crossValidate(dataset);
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
