// Implements Zhao et al.'s Visual information aNd Tag structure (2005; the survey's 3.12). Steps 5 to 9 are in `line-groups.ts`.
// Choices: it learns from one page, so there are no rules to merge. Without a no-results page, step 4 is skipped. A
// separator is a tag with its first class, since today's records and adverts are all `div`s.
import { groupBy } from '../../../iterables.ts';
import type { Span } from '../../../page/page.ts';
import type { RegionExtractor } from '../method.ts';
import { findContentLines } from '../primitives/content-lines.ts';
import { Dom } from '../primitives/dom.ts';
import { findLineGroups, chooseMainGroup, recordsUnder, visualDistance } from '../primitives/line-groups.ts';
import { elementsAt, pathTo } from '../primitives/separators.ts';
import type { RuleOf } from '../rule.ts';

/** Other result pages are shorter than the one learned from, and seldom much longer. */
const MAX_GROWTH = 10;

export const vints: RegionExtractor = (dom, { empty }) => {
  // Steps 2 to 4.
  const template = new Set(empty ? findContentLines(new Dom(empty, dom.budget)).map(({ text }) => text) : []);
  const lines = findContentLines(dom).filter(({ text }) => text === '' || !template.has(text));
  const group = chooseMainGroup(dom, findLineGroups(dom, lines, visualDistance(dom)));
  if (!group) return { regions: [] };
  // The rule (p, S, α, β).
  const rule = {
    method: 'vints',
    path: pathTo(dom, group.parents[0]),
    separators: group.separators,
    fewest: 1,
    most: MAX_GROWTH * group.records.length,
  } as const;
  return { regions: [group.records], rule };
};

export function applyVints(dom: Dom, { path, separators, fewest, most }: RuleOf<'vints'>): Span[] {
  const found = elementsAt(dom, path)
    .map((parent) => ({ parent, records: recordsUnder(dom, parent, separators) }))
    .filter(({ records }) => records.length > 0);
  // The rows of a grid have one parent.
  const [rows = []] = groupBy(found, ({ parent }) => dom.nodes[parent].parent).values();
  const records = rows.flatMap((row) => row.records);
  return records.length >= fewest ? records.slice(0, most) : [];
}
