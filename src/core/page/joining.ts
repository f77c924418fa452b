// Joins several pages into one, so that whatever compares records can compare pages.

import { NO_NODE, type Page, type PageNode, type Span } from './page.ts';

/** The pages follow one another under a new root. `spans` says where each is. */
export function joinPages(pages: readonly Page[]): { page: Page; spans: Span[] } {
  const root: PageNode = { ...pages[0].nodes[0], tag: 'div', parent: NO_NODE, attributes: {} };
  const nodes = [root];
  const spans = pages.map((page) => {
    const start = nodes.length;
    for (const node of page.nodes)
      nodes.push({
        ...node,
        parent: node.parent === NO_NODE ? 0 : node.parent + start,
        end: node.end + start,
      });
    return { start, end: nodes.length };
  });
  root.end = nodes.length;
  return { page: { ...pages[0], nodes }, spans };
}
