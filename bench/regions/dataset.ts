import { fromHtml, readCorpus, rendered, type LabelledPage } from './corpus.ts';
import { exampleOf, inventedExamples, variationsOf, type Example } from './examples.ts';

export type Case = LabelledPage & { example: Example };

export interface Dataset {
  /** Each labelled page twice: as a browser lays it out, and from its HTML alone. */
  cases: Case[];
  /** All that the ranker learns from: those pages, variations of them, and invented pages. */
  examples: Example[];
}

export async function loadDataset(folder: string): Promise<Dataset> {
  const corpus = readCorpus(folder);
  const cases = [...(await rendered(corpus)), ...fromHtml(corpus)].map((labelled) => ({
    ...labelled,
    example: exampleOf(labelled),
  }));
  const examples = cases.flatMap((each) => [each.example, ...variationsOf(each, each.example)]);
  return { cases, examples: [...examples, ...(await inventedExamples())] };
}
