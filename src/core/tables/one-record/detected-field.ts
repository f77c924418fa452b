import type { Span } from '../../page/page.ts';
import type { CarriedType } from '../../page/attribute-values.ts';

/** This locates a value that a page shows. With a `text`, the value is only that part of its span. */
export interface ValueLocation {
  at: Span;
  text?: string;
}

/** This is a field that was found with no labelling. */
export interface DetectedField {
  name: string;
  type: 'text' | CarriedType;
  many: boolean;
  /** This holds the field's values on each page. */
  locations: ValueLocation[][];
}
