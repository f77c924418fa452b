// As DSE has it, what a second page of the site also shows is the site's template, and not this page's data.
import { shareOf, spread } from '../../collections.ts';
import { TEXT, type Page } from '../../page/page.ts';
import { findShown, isText } from '../../page/tree.ts';
import type { Ranked } from './ranking.ts';

/** Taken off the log-odds of a list that is all template. */
const PENALTY = 6;

/** A second page with more of the first's text than this is the same page, or the same list in another order. */
const MAX_SHARED = 0.9;

const SAMPLE_SIZE = 20;

export function withoutTemplate(page: Page, ranked: readonly Ranked[], other: Page): Ranked[] {
  const known = new Set(other.nodes.filter(({ tag }) => tag === TEXT).map(({ text }) => text.trim()));
  const isKnown = (id: number): boolean => known.has(page.nodes[id].text.trim());
  if (shareOf(findShown(page, { start: 0, end: page.nodes.length }, isText), isKnown) > MAX_SHARED)
    return [...ranked];
  return ranked
    .map(({ records, score }) => ({
      records,
      score:
        score -
        PENALTY *
          shareOf(spread(records, SAMPLE_SIZE), (record) => findShown(page, record, isText).every(isKnown)) **
            2,
    }))
    .toSorted((a, b) => b.score - a.score);
}
