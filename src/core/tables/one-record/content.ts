// Finds the part of a one-record page that is about its record.

import { shareOf, tally } from '../../iterables.ts';
import { NO_NODE, type Page, type Span } from '../../page/page.ts';
import { wordSet } from '../../page/tags.ts';
import { indexOfSpanAt, spanOf } from '../../page/tree.ts';
import { analyse } from '../../regions/auto/auto.ts';
import type { PageIndex } from '../../regions/auto/page-index.ts';
import { Count } from '../../page/totals.ts';
import { runToCompletion } from '../../task.ts';
import { findHeadline } from './prominent-values.ts';
import { type LabelValuePair, findLabelValuePairs } from './pairs.ts';

/** Fewer linked cards than this may be the record's own parts, such as its two sellers. */
const MIN_OTHER_RECORDS = 3;
const FORM_TAGS = wordSet('button select');

/** Returns the page with its frame, its controls and its lists of other things hidden. */
export function isolateContent(page: Page): Page {
  const { pageIndex, regions } = runToCompletion(analyse(page));
  const pairs = findLabelValuePairs(page);
  const others = regions.filter(
    ({ kind, records }) => kind === 'data' && areOtherThings(pageIndex, records, pairs),
  );
  const controls = page.nodes.flatMap(({ tag }, id) => (FORM_TAGS.has(tag) ? [spanOf(page, id)] : []));
  const headline = findHeadline(page) ?? NO_NODE;
  const spans = [...frameOf(pageIndex), ...others.flatMap(({ records }) => records), ...controls];
  return hideSpans(
    page,
    spans.filter(({ start, end }) => headline < start || headline >= end),
  );
}

export function hideSpans(page: Page, spans: readonly Span[]): Page {
  const nodes = [...page.nodes];
  for (const { start, end } of spans) {
    for (
      let id = start;
      id < Math.max(end, nodes[start].end);
      id = nodes[id].hidden && nodes[id] === page.nodes[id] ? nodes[id].end : id + 1
    )
      if (!nodes[id].hidden) nodes[id] = { ...nodes[id], hidden: true };
  }
  return { ...page, nodes };
}

function frameOf({ page, areas }: PageIndex): Span[] {
  return page.nodes.flatMap((_, id) => {
    const role = areas.frameRole(id);
    // A header with little linked text may hold the record's own byline or price.
    return role && (role !== 'header' || areas.isMostlyLinks(id)) ? [spanOf(page, id)] : [];
  });
}

function areOtherThings(
  { page, totals }: PageIndex,
  records: readonly Span[],
  pairs: readonly LabelValuePair[],
): boolean {
  const isRich = (record: Span): boolean =>
    totals.within(Count.texts, record) + totals.within(Count.images, record) > 1;
  return (
    records.length >= MIN_OTHER_RECORDS && shareOf(records, isRich) > 0.8 && !isOwnPart(page, records, pairs)
  );
}

/** Tells whether a list is the record itself: it holds the headline, or its rows each have a label of their own. */
export function isOwnPart(page: Page, records: readonly Span[], pairs: readonly LabelValuePair[]): boolean {
  const labels = tally(
    pairs.flatMap(({ name, at }) => (indexOfSpanAt(records, at.start) >= 0 ? [name] : [])),
  );
  const unique = [...labels.values()].filter((count) => count === 1).length;
  const headline = findHeadline(page) ?? NO_NODE;
  return (
    (unique * 2 > records.length && unique * 2 > labels.size) ||
    (page.nodes[headline]?.tag === 'h1' && indexOfSpanAt(records, headline) >= 0)
  );
}
