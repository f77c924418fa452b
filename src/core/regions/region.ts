import type { FrameRole } from '../page/areas.ts';
import type { Span } from '../page/page.ts';

export interface DataRecord extends Span {
  /** These are the further pieces of a record that is not contiguous. */
  more?: readonly Span[];
  /** This is the heading of the group that it is nested in. */
  group?: Span;
}

/** This is a list of records: what the page is there to show. */
export interface DataRegion {
  kind: 'data';
  /** The records are in document order, and never overlap. */
  records: readonly DataRecord[];
}

/** This is part of the site's frame. Its records are its links. */
export interface AncillaryRegion {
  kind: 'ancillary';
  role: FrameRole;
  records: readonly Span[];
}

export type Region = DataRegion | AncillaryRegion;

/** Returns the span from the start of the first record to the end of the last. */
export function extentOf(records: readonly Span[]): Span {
  return { start: records[0].start, end: records[records.length - 1].end };
}
