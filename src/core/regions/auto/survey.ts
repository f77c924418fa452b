import type { NodeId, Page } from '../../page/page.ts';
import { Sketches } from '../../page/sketches.ts';
import type { Task } from '../../task.ts';
import { findPlaces, type Places } from '../../page/areas.ts';
import { Totals } from '../../page/totals.ts';

/** Everything that Auto measures once for a page, before it looks for lists. */
export interface PageIndex {
  page: Page;
  totals: Totals;
  sketches: Sketches;
  places: Places;
}

export function* indexPage(page: Page): Task<PageIndex> {
  const totals = yield* Totals.of(page);
  return { page, totals, sketches: yield* Sketches.of(page), places: yield* findPlaces(page, totals) };
}

export function hasContent({ page, totals }: PageIndex, id: NodeId): boolean {
  return totals.hasContent(id, page.nodes[id].end);
}
