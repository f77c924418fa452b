import { parse } from 'parse5';
import { median } from '../../src/core/iterables.ts';
import { applyWrapper } from '../../src/core/wrappers/rules/extract.ts';
import { inferCatalog, toLabels } from '../../src/core/wrappers/model/labels.ts';
import { learnFields } from '../../src/core/wrappers/learning/stalker.ts';
import { type Options, printTable, time } from '../part.ts';
import { firstExamples, readSites } from './corpus.ts';

export function reportWrapperSpeed({ folder }: Options): void {
  const ratios = readSites(folder).map(({ shape, pages }) => {
    const [{ name, html, page, data }] = firstExamples(shape, pages, 1);
    const catalog = inferCatalog([data]);
    const labelled = toLabels(data, catalog);
    // Tokens and searches are remembered for each Page, so every run gets a copy that has none.
    const learn = (): ReturnType<typeof learnFields> =>
      learnFields(catalog, [{ name, page: { ...page }, labelled }]);
    const fields = learn();
    const parsing = time(() => parse(html));
    return {
      learning: time(learn) / parsing,
      applying: time(() => applyWrapper({ fields }, { ...page })) / parsing,
    };
  });
  printTable([
    {
      step: 'Learning every field from one example',
      'times parse5': median(ratios.map(({ learning }) => learning)),
    },
    { step: 'Applying the wrapper', 'times parse5': median(ratios.map(({ applying }) => applying)) },
  ]);
}
