import type { Span } from '../page/page.ts';
import { countSpansEndedBy } from '../page/tree.ts';

/** Two records are one if they share this much of their nodes; one method takes a card, and another its only child. */
const MIN_OVERLAP = 0.7;

/** Returns the F1 of one list's records against another's, from 0 to 1. */
export function measureAgreement(some: readonly Span[], others: readonly Span[]): number {
  const shared = some.filter(({ start, end }) => {
    const other = others.at(countSpansEndedBy(others, (start + end) >> 1));
    return (
      other &&
      Math.min(end, other.end) - Math.max(start, other.start) >=
        MIN_OVERLAP * Math.max(end - start, other.end - other.start)
    );
  });
  return (2 * shared.length) / (some.length + others.length || 1);
}
