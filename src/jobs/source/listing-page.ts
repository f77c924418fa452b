// One page of a listing: its records, and the control that leads on from it.

import { hashRecords, hashWide } from '../../core/changes/identity.ts';
import type { Page } from '../../core/page/page.ts';
import type { ControlDescription } from '../../core/paging/controls.ts';
import { findNextPageControl, type NextPageControl } from '../../core/paging/next-control.ts';
import type { Extracted } from '../../core/wrappers/model/extracted.ts';
import type { Wrapper } from '../../core/wrappers/model/wrapper.ts';
import { extractRecords, type ListedRecord, sortByScreenPosition } from '../../core/wrappers/records.ts';
import { applyWrapper } from '../../core/wrappers/rules/extract.ts';
import { saysEmpty } from '../../core/wrappers/verification/error-pages.ts';
import { verify } from '../../core/wrappers/verification/verify.ts';
import { findLoadError, LoadError } from '../model/load-error.ts';
import type { LoadedPage } from '../model/ports.ts';

export interface ListingPage extends LoadedPage {
  extracted: Extracted;
  records: readonly ListedRecord[];
  /** There is one for each record. */
  hashes: number[];
  /** It is equal for two pages with the same records. */
  fingerprint: number;
  /** Why its records may be wrong, once it has been verified. */
  doubt?: string;
}

/** A job that has no wrapper looks for the next page all over the page. */
const NO_FIELDS: Wrapper = { name: '', pattern: '*', fields: [] };

export function readListingPage(loaded: LoadedPage, wrapper = NO_FIELDS): ListingPage {
  const { page } = loaded;
  const extracted = applyWrapper(wrapper, page);
  const records = sortByScreenPosition(page, extractRecords(wrapper, page, extracted));
  const hashes = hashRecords(wrapper, records);
  return { ...loaded, extracted, records, hashes, fingerprint: hashWide(hashes.join()) };
}

/** `picked` is the control that the user pointed at. */
export function findNextControl(
  { page, records }: ListingPage,
  picked?: ControlDescription,
): NextPageControl | undefined {
  const places = records.map(({ at }) => at).filter(({ end }) => end > 0);
  return findNextPageControl(
    page,
    places.toSorted((a, b) => a.start - b.start),
    picked,
  );
}

/**
 * A listing may end on an empty page, but not on one that speaks of an error, nor on one that the pager numbered.
 * `previous` is the page that led here.
 */
export function findMissingList(
  { page, records }: ListingPage,
  { previous, profile, isPromised }: { previous?: Page; profile: Wrapper['profile']; isPromised: boolean },
): LoadError | undefined {
  if (records.length > 0 || saysEmpty(page)) return undefined;
  return (
    findLoadError(page, { baseline: previous, profile, isListMissing: true }) ??
    (isPromised ? new LoadError('empty', 'The page came without its list.') : undefined)
  );
}

/** A page that came in place of the listing is no page of it. */
export function verifyListingPage(wrapper: Wrapper, listing: ListingPage): ListingPage | LoadError {
  const { page, extracted, records } = listing;
  const { healthy, reasons } = verify(wrapper, page, extracted);
  if (healthy) return listing;
  const isLost = records.length === 0 && !saysEmpty(page);
  const error = findLoadError(page, { profile: wrapper.profile });
  return error ?? (isLost ? new LoadError('empty', reasons[0]) : { ...listing, doubt: reasons[0] });
}
