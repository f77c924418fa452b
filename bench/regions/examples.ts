// Turns labelled pages into the ranker's training examples, with variations that make it general.
import { hashText } from '../../src/core/hash.ts';
import { maxBy } from '../../src/core/iterables.ts';
import type { Page, Span } from '../../src/core/page/page.ts';
import { textOf } from '../../src/core/page/text.ts';
import { findCandidates } from '../../src/core/regions/auto/candidates.ts';
import { computeCandidateFeatures, type FeaturedCandidate } from '../../src/core/regions/auto/ranking.ts';
import { indexPage } from '../../src/core/regions/auto/page-index.ts';
import { runToCompletion } from '../../src/core/task.ts';
import { fromHtml, type LabelledPage, rendered } from './corpus.ts';
import { inventPages } from './invented.ts';
import { f1, RecordMatcher } from './matching.ts';

export interface Example {
  site: string;
  /** How much the example counts in training. */
  weight: number;
  hasList: boolean;
  /** How the page was varied, if it was. */
  variation?: string;
  /** With each candidate's f1; on a page with no list, 1 for a list that is excused. */
  candidates: (FeaturedCandidate & { quality: number })[];
}

/** Variations and invented pages are less sure than real ones, and there are more of them. */
const VARIATION_WEIGHT = 0.4;
const INVENTED_WEIGHT = 0.3;
const INVENTED_PAGES = 280;
const INVENTED_SEED = 1;

/** A variation cuts up the true list, so it is made only where a candidate is very nearly that list. */
const MIN_QUALITY_TO_VARY = 0.95;

const VARIATIONS = ['class names hashed', 'list cut to 2–5 records', 'list removed'];

export function exampleOf({ site, page, truth }: LabelledPage, weight = 1): Example {
  const hasList = truth.regions.length > 0;
  const texts = (hasList ? truth.regions : truth.optional).flatMap(({ records }) => records);
  const matcher = new RecordMatcher(texts);
  const pageIndex = runToCompletion(indexPage(page));
  const candidates = runToCompletion(
    computeCandidateFeatures(pageIndex, runToCompletion(findCandidates(pageIndex))),
  ).map((candidate) => {
    const { records } = candidate;
    const right = matcher.match(records.map((record) => textOf(page, record))).size;
    return {
      ...candidate,
      quality: hasList ? f1(right, records.length, texts.length) : Number(right >= records.length / 2),
    };
  });
  return { site, weight, hasList, candidates };
}

/** The page with meaningless class names, with its list cut short, and with no list. None has layout. */
export function variationsOf(labelled: LabelledPage, example: Example): Example[] {
  const page: Page = { ...labelled.page, viewport: undefined };
  const varied: LabelledPage[] = [{ ...labelled, page: withHashedNames(page) }];
  const best = maxBy(example.candidates, ({ quality }) => quality);
  if (example.hasList && best && best.quality >= MIN_QUALITY_TO_VARY) {
    const { records } = best;
    const kept = records.slice(0, 2 + ((hashText(labelled.id + labelled.page.source) >>> 0) % 4));
    const regions = [{ records: kept.map((record) => textOf(page, record)) }];
    varied.push({
      ...labelled,
      page: hiding(page, records.slice(kept.length)),
      truth: { ...labelled.truth, regions },
    });
    varied.push({ ...labelled, page: hiding(page, records), truth: { ...labelled.truth, regions: [] } });
  }
  return varied.map((each, index) => ({
    ...exampleOf(each, VARIATION_WEIGHT),
    variation: VARIATIONS[index],
  }));
}

export async function inventedExamples(): Promise<Example[]> {
  const pages = inventPages(INVENTED_PAGES, INVENTED_SEED);
  const half = pages.length / 2;
  return [...fromHtml(pages.slice(0, half)), ...(await rendered(pages.slice(half)))].map((page) =>
    exampleOf(page, INVENTED_WEIGHT),
  );
}

function withHashedNames(page: Page): Page {
  const hashed = (names: string | undefined): string | undefined =>
    names?.replace(/\S+/g, (name) =>
      (hashText(name) >>> 0).toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[Number(digit)]),
    );
  const nodes = page.nodes.map((node) => ({
    ...node,
    attributes: { ...node.attributes, class: hashed(node.attributes.class), id: hashed(node.attributes.id) },
  }));
  return { ...page, nodes };
}

function hiding(page: Page, spans: readonly Span[]): Page {
  const nodes = [...page.nodes];
  for (const { start, end } of spans) {
    for (let id = start; id < Math.max(end, nodes[start].end); id++)
      nodes[id] = { ...nodes[id], hidden: true };
  }
  return { ...page, nodes };
}
