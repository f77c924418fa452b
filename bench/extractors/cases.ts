// Labelled pages with all that any method needs, and where on each its true records are.
import { normalizeText } from '../../src/core/page/text.ts';
import { TEXT, type Page, type Span } from '../../src/core/page/page.ts';
import type { ExtractorInputs } from '../../src/core/regions/published/method.ts';
import { findText } from '../../src/core/wrappers/learning/occurrences.ts';
import { tokensOf } from '../../src/core/wrappers/tokens.ts';
import { readCorpus, rendered, type LabelledPage } from '../regions/corpus.ts';

export interface Case extends LabelledPage {
  extras: ExtractorInputs;
  /** From the first text of each true record to its last, for those that can be found. */
  places: Span[];
}

const EXAMPLE_COUNT = 2;

export async function readCases(folder: string): Promise<Case[]> {
  const corpus = readCorpus(folder);
  const seconds = await Promise.all(
    (['other', 'empty'] as const).map(async (kind) => {
      const pages = await rendered(
        corpus.flatMap((each) => (each[kind] === undefined ? [] : [{ ...each, html: each[kind] }])),
        true,
      );
      return new Map(pages.map(({ id, page }) => [id, page]));
    }),
  );
  return (await rendered(corpus, true)).map((each) => {
    const texts = each.truth.regions.flatMap(({ records }) => records);
    const [other, empty] = seconds.map((pages) => pages.get(each.id));
    return {
      ...each,
      extras: { other: other ?? empty, empty, examples: texts.slice(0, EXAMPLE_COUNT) },
      places: placesOf(each.page, texts),
    };
  });
}

function placesOf(page: Page, texts: readonly string[]): Span[] {
  // The search passes over what markup hides, so what styles hide is blanked for it.
  const tokens = tokensOf({
    ...page,
    nodes: page.nodes.map((node) => (node.hidden && node.tag === TEXT ? { ...node, text: '' } : node)),
  });
  let from = 0;
  return texts.filter(normalizeText).flatMap((text) => {
    const all = findText(tokens, text);
    const range = all.find(({ start }) => start >= from) ?? all.at(0);
    from = range?.end ?? from;
    return range ? [{ start: tokens.nodes[range.start], end: tokens.nodes[range.end - 1] + 1 }] : [];
  });
}
