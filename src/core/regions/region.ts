import type { Page, Span } from '../page/page.ts';
import type { Task } from '../task.ts';

/** A list of records: what the page is there to show. */
export interface DataRegion {
  kind: 'data';
  /** In document order, and never overlapping. */
  records: readonly Span[];
}

/** Part of the site's frame. Its records are its links. */
export interface AncillaryRegion {
  kind: 'ancillary';
  role: 'header' | 'menu' | 'footer';
  records: readonly Span[];
}

export type Region = DataRegion | AncillaryRegion;

/** Finds a page's regions: the data regions best first, then the ancillary ones. */
export type RegionExtractor = (page: Page) => Task<Region[]>;

/** From the start of the first record to the end of the last. */
export function extentOf(records: readonly Span[]): Span {
  return { start: records[0].start, end: records[records.length - 1].end };
}
