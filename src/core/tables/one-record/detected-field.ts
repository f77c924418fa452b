import type { Span } from '../../page/page.ts';
import type { CarriedType } from '../../page/carried.ts';

/** A value that a page shows. With a `text`, it is only that part of its span. */
export interface Spot {
  at: Span;
  text?: string;
}

/** A field that was found with no labelling. */
export interface Finding {
  name: string;
  type: 'text' | CarriedType;
  many: boolean;
  /** For each page, its values there. */
  spots: Spot[][];
}
