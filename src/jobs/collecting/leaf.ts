// Reads one page of a listing, and turns it where that takes a click or a scroll.

import { saysEmpty } from '../../core/wrappers/verification/error-pages.ts';
import { verify } from '../../core/wrappers/verification/verify.ts';
import type { Page } from '../../core/page/page.ts';
import { applyWrapper } from '../../core/wrappers/rules/extract.ts';
import type { Extracted } from '../../core/wrappers/model/extracted.ts';
import { noticeFor } from './details.ts';
import { hashWide, hashRecords } from '../../core/changes/identity.ts';
import { findNextPageControl, type NextPageControl } from '../../core/paging/next-control.ts';
import type { Plan } from './plan.ts';
import { type ListedRecord, sortByScreenPosition, extractRecords } from '../../core/wrappers/records.ts';
import { Requests } from './requests.ts';
import { type Failure, Halt, type Tab } from './web.ts';

export type Reader = Pick<Plan, 'wrapper' | 'control' | 'scrolls'>;

export interface Leaf {
  page: Page;
  extracted: Extracted;
  records: readonly ListedRecord[];
  marks: number[];
  /** Equal for two pages with the same records. */
  fingerprint: number;
  /** Why its records may be wrong, once it has been verified. */
  doubt?: string;
}

/** A control promises more, so it is waited for longer than a scroll, which ends every endless list in silence. */
const CLICK_PATIENCE_MS = 15_000;

export function readLeaf({ wrapper }: Reader, page: Page): Leaf {
  const extracted = applyWrapper(wrapper, page);
  const records = sortByScreenPosition(page, extractRecords(wrapper, page, extracted));
  const marks = hashRecords(wrapper, records);
  return { page, extracted, records, marks, fingerprint: hashWide(marks.join()) };
}

export function wayOnFrom({ control }: Reader, { page, records }: Leaf): NextPageControl | undefined {
  return findNextPageControl(
    page,
    records
      .map(({ at }) => at)
      .filter(({ end }) => end > 0)
      .toSorted((a, b) => a.start - b.start),
    control,
  );
}

/** What a click on a control, or else a scroll, brings. Nothing at the end of the list. */
export async function turn(
  reader: Reader,
  requests: Requests,
  tab: Tab,
  leaf: Leaf,
  way: NextPageControl | undefined,
): Promise<Leaf | Failure | undefined> {
  const shown = new Set(leaf.marks);
  let latest = leaf;
  let hasNews = false;
  const showsNews = (page: Page): boolean => {
    latest = readLeaf(reader, page);
    return (hasNews = latest.marks.some((mark) => !shown.has(mark)));
  };
  await requests.turnOf(leaf.page.url);
  if (way) await tab.press(way.at);
  // A list that recycles its nodes forgets what is scrolled past, so each step ends at a record that has been read.
  while (!way && !hasNews && (await tab.scroll(latest.records.at(-1)?.at.start ?? 0, 'on'))) {
    const sight = await tab.look();
    if ('trouble' in sight) return sight;
    showsNews(sight.page);
  }
  if (hasNews) return latest;
  const sight = await requests.lookUntil(tab, showsNews, way && CLICK_PATIENCE_MS);
  if ('trouble' in sight) return sight;
  if (hasNews || latest.records.length === 0) return latest;
  if (sight.isHidden && !way) throw new Halt('The list loads only while its tab is in view.', leaf.page.url);
  return undefined;
}

/** A page that came in place of the listing is no page of it. */
export function verified({ wrapper }: Reader, leaf: Leaf, url: string): Leaf | Failure {
  const { healthy, reasons } = verify(wrapper, leaf.page, leaf.extracted);
  if (healthy) return leaf;
  const isLost = leaf.records.length === 0 && !saysEmpty(leaf.page);
  const reason = noticeFor(wrapper, leaf.page, url) ?? (isLost ? reasons[0] : undefined);
  return reason === undefined ? { ...leaf, doubt: reasons[0] } : { trouble: { status: 'failing', reason } };
}

/** How a listing that has this way on from its first page has to be read. */
export function pagingFor(way: NextPageControl | undefined): Pick<Plan, 'scrolls' | 'inTab'> {
  return { scrolls: !way || way.kind === 'more', inTab: !way?.url };
}
