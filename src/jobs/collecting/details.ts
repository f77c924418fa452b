// The fields of each record's own page.

import { proposeFields } from '../../core/details/proposal.ts';
import { InputError } from '../../core/errors.ts';
import { shareOf } from '../../core/iterables.ts';
import { needsUser, noticeOn } from '../../core/wrappers/verification/error-pages.ts';
import { withProfile } from '../../core/wrappers/verification/profile/profiling.ts';
import { verify } from '../../core/wrappers/verification/verify.ts';
import type { Page } from '../../core/page/page.ts';
import { normalizeText } from '../../core/page/text.ts';
import { type Data, uniqueNames } from '../../core/tables/table.ts';
import { applyWrapper } from '../../core/wrappers/extract.ts';
import { dataOf } from '../../core/wrappers/extracted.ts';
import type { Field, Wrapper } from '../../core/wrappers/wrapper.ts';
import { type Details, linksIn } from './plan.ts';
import { recordFields } from '../../core/wrappers/records.ts';
import { Requests } from './requests.ts';
import { Halt, type Web } from './web.ts';

/** Found fields are often optional, so a page is in doubt only when most of them are. */
const MIN_HEALTHY_SHARE = 0.5;

export interface Sample {
  /** The record in the listing, and the page that it leads to. */
  data: Data;
  page: Page;
}

/** With names that the listing's fields do not have. `repeats` are those that say what the listing does. */
export function detailWrapper(
  listing: Wrapper,
  samples: readonly Sample[],
  known?: Wrapper,
): { wrapper: Wrapper; repeats: string[] } {
  const pages = samples.map(({ page }) => page);
  const found = known ?? proposeFields(pages)?.wrapper;
  if (!found) throw new InputError('No field was found on the pages that the records lead to.');
  const taken = new Set(recordFields(listing.fields).map(({ name }) => name.toLowerCase()));
  const names = uniqueNames(
    found.fields.map(({ name }) => (taken.has(name.toLowerCase()) ? `${name} (detail)` : name)),
  );
  const values = pages.map((page) => dataOf(applyWrapper(found, page), found.fields));
  const isRepeat = ({ name }: Field): boolean =>
    Object.keys(samples[0].data).some((other) =>
      samples.every(({ data }, index) => plain(data[other]) === plain(values[index][name])),
    );
  const renamed = {
    ...found,
    fields: found.fields.map((field, index) => ({ ...field, name: names[index] })),
    profile: undefined,
  };
  return {
    wrapper: withProfile(renamed, pages),
    repeats: names.filter((_, index) => isRepeat(found.fields[index])),
  };
}

function plain(value: Data[string]): string {
  return normalizeText(JSON.stringify(value ?? null));
}

export interface Joined {
  data: Data;
  problem?: string;
  failed?: string;
}

/** A record with its details. One whose page fails is kept, with empty fields and the reason. */
export async function withDetails(
  { link, wrapper, inTab }: Details,
  data: Data,
  requests: Requests,
  web: Web,
): Promise<Joined> {
  const blank = Object.fromEntries(
    wrapper.fields.map((field) => [field.name, field.type === 'list' || field.many ? [] : null]),
  );
  const [url] = linksIn([data], link);
  const bare = { ...data, ...blank };
  if (!url) return { data: bare };
  if (!requests.allows(url)) return { data: bare, problem: 'Its page is on another site.' };
  const isFilled = (page: Page): boolean => filledShare(wrapper, page) > MIN_HEALTHY_SHARE;
  const arrival = await requests.get(url, inTab ? web.tab?.('details') : undefined, isFilled);
  if ('trouble' in arrival) {
    if (needsUser(arrival.trouble)) throw new Halt(arrival.trouble.reason, url);
    return {
      data: bare,
      problem: arrival.trouble.reason,
      failed: url,
    };
  }
  const extracted = applyWrapper(wrapper, arrival.page);
  const { verdicts, reasons } = verify(wrapper, arrival.page, extracted);
  const joined = { ...data, ...dataOf(extracted, wrapper.fields) };
  if (shareOf(verdicts, ({ healthy }) => healthy) >= MIN_HEALTHY_SHARE) return { data: joined };
  const notice = noticeFor(wrapper, arrival.page, url);
  return notice
    ? { data: bare, problem: notice, failed: url }
    : { data: joined, problem: `Its page is unlike the others. ${reasons[0]}` };
}

function filledShare(wrapper: Wrapper, page: Page): number {
  return (
    shareOf([...applyWrapper(wrapper, page).values.values()], ({ length }) => length > 0) ||
    Number(wrapper.fields.every(({ type }) => type === 'list'))
  );
}

/** What an error page says. A sign-in form or a challenge halts the run. */
export function noticeFor({ profile }: Wrapper, page: Page, url: string): string | undefined {
  const notice = noticeOn(page, profile);
  if (notice && needsUser(notice)) throw new Halt(notice.reason, url);
  return notice?.reason;
}
