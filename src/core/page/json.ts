import type { Page } from './page.ts';

/** Leaves out the layout, which only finding regions uses and which would double the size. */
export function serializePage(page: Page): string {
  return JSON.stringify({
    ...page,
    viewport: undefined,
    nodes: page.nodes.map((node) => (node.box ? { ...node, box: undefined, look: undefined } : node)),
  });
}
