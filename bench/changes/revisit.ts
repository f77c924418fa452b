import { median } from '../../src/core/iterables.ts';
import { measureInChromium } from '../browser/measure.ts';
import { readCases } from '../cases.ts';
import { type Options, printTable } from '../part.ts';
import inPage from './in-page.ts?bundle';
import { StepsSchema } from './report.ts';

export async function reportRevisit({ folder }: Options): Promise<void> {
  const pages = readCases(folder, 'changes', StepsSchema).map((each) => each.html(each.truth.steps[0].new));
  const results = await measureInChromium<{ walk: number; work: number }>(pages, inPage);
  printTable([
    {
      measure: "A revisit's work on the page's thread, against a bare walk of its DOM",
      ratio: median(results.map(({ walk, work }) => work / walk)),
      'median ms': median(results.map(({ work }) => work)),
    },
  ]);
}
