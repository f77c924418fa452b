// Decides which record a place on the page belongs to.
import { maxBy } from '../../iterables.ts';
import type { Extent, Page } from '../../page/page.ts';
import { commonAncestor, spanOf } from '../../page/tree.ts';
import type { FieldPath } from '../model/catalog.ts';
import type { RecordAddress, ItemTree } from './preview.ts';

/** Offsets count only within one text, where several items may lie. */
export function isWithin(inner: Extent, outer: Extent): boolean {
  const beginsInside =
    inner.start > outer.start || (inner.start === outer.start && (inner.from ?? 0) >= (outer.from ?? 0));
  const endsInside =
    inner.end < outer.end ||
    (inner.end === outer.end && (outer.to === undefined || (inner.to ?? Infinity) <= outer.to));
  return beginsInside && endsInside;
}

/**
 * Returns the innermost item that holds a place, or that it plainly goes with. Given the lists that it must be in, the
 * address runs through exactly those, by new items where need be.
 */
export function findRecordAddress(
  page: Page,
  tree: ItemTree,
  place: Extent,
  lists?: FieldPath,
): RecordAddress {
  if (lists?.length === 0) return [];
  for (const { name, items } of tree.lists.filter((list) => !lists || list.name === lists[0])) {
    const item =
      items.find(({ at }) => isWithin(place, at)) ??
      findAdjacentItem(page, items, place, lists !== undefined);
    if (item) return [{ list: name, at: item.at }, ...findRecordAddress(page, item, place, lists?.slice(1))];
  }
  return (lists ?? []).map((list) => ({ list, at: undefined }));
}

/** Items learned from one field may be tighter than the records. A place beside one of them still belongs to it. */
function findAdjacentItem(
  page: Page,
  items: readonly ItemTree[],
  place: Extent,
  isKnownField: boolean,
): ItemTree | undefined {
  if (items.length < 2) return undefined;
  const around = ({ at }: ItemTree): Extent =>
    spanOf(page, commonAncestor(page, Math.min(at.start, place.start), Math.max(at.start, place.start)));
  const next = items.findIndex(({ at }) => at.start > place.start);
  const neighbours = next < 0 ? items.slice(-1) : items.slice(Math.max(0, next - 1), next + 1);
  const nearest = maxBy(neighbours, (item) => around(item).start);
  if (nearest && items.filter(({ at }) => isWithin(at, around(nearest))).length === 1) return nearest;
  // The place lies between two items of a run of siblings. For a field that exists, that is rather a record that was
  // missed.
  return next > 0 && !isKnownField ? items[next - 1] : undefined;
}
