// The fields of each record's own page.

import { InputError } from '../../core/errors.ts';
import { shareOf } from '../../core/iterables.ts';
import type { Page } from '../../core/page/page.ts';
import { normalizeText } from '../../core/page/text.ts';
import { type Data, uniqueNames } from '../../core/tables/table.ts';
import { dataOf } from '../../core/wrappers/model/extracted.ts';
import type { Field, Wrapper } from '../../core/wrappers/model/wrapper.ts';
import { recordFields } from '../../core/wrappers/records.ts';
import { applyWrapper } from '../../core/wrappers/rules/extract.ts';
import { proposeFields } from '../../core/wrappers/unlabelled/proposal.ts';
import { extendProfile } from '../../core/wrappers/verification/profile/profiling.ts';
import { verify } from '../../core/wrappers/verification/verify.ts';
import { findLoadError, LoadError } from '../model/load-error.ts';
import { type DetailReading, listLinks } from '../model/reading.ts';
import { PageLoader } from '../source/loader.ts';

/** Found fields are often optional, so a page is in doubt only when most of them are. */
const MIN_HEALTHY_SHARE = 0.5;

export interface DetailSample {
  /** The record in the listing, and the page that it leads to. */
  data: Data;
  page: Page;
}

/** Returns a wrapper with names that the listing's fields do not have. `repeats` are those that say what the listing does. */
export function learnDetailWrapper(
  listing: Wrapper,
  samples: readonly DetailSample[],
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
    wrapper: extendProfile(renamed, pages),
    repeats: names.filter((_, index) => isRepeat(found.fields[index])),
  };
}

function plain(value: Data[string]): string {
  return normalizeText(JSON.stringify(value ?? null));
}

export interface JoinedRecord {
  data: Data;
  problem?: string;
  /** Why its page could not be read, with that page's address. */
  error?: LoadError;
}

/** Returns a record with its details. One whose page fails is kept, with empty fields and the reason. */
export async function joinDetails(
  { link, wrapper, inTab }: DetailReading,
  data: Data,
  loader: PageLoader,
): Promise<JoinedRecord> {
  const blank = Object.fromEntries(
    wrapper.fields.map((field) => [field.name, field.type === 'list' || field.many ? [] : null]),
  );
  const [url] = listLinks([data], link);
  const bare = { ...data, ...blank };
  if (!url) return { data: bare };
  if (!loader.allows(url)) return { data: bare, problem: 'Its page is on another site.' };
  const isFilled = (page: Page): boolean => filledShare(wrapper, page) > MIN_HEALTHY_SHARE;
  const fail = (error: LoadError): JoinedRecord => ({
    data: bare,
    problem: error.message,
    error: error.at(url),
  });
  const result = await loader.loadWithRetries(url, {
    by: inTab ? 'tab' : 'fetch',
    use: 'details',
    isReady: isFilled,
  });
  if (result instanceof LoadError) return fail(result);
  const extracted = applyWrapper(wrapper, result.page);
  const { verdicts, reasons } = verify(wrapper, result.page, extracted);
  const joined = { ...data, ...dataOf(extracted, wrapper.fields) };
  if (shareOf(verdicts, ({ healthy }) => healthy) >= MIN_HEALTHY_SHARE) return { data: joined };
  const error = findLoadError(result.page, { profile: wrapper.profile });
  return error ? fail(error) : { data: joined, problem: `Its page is unlike the others. ${reasons[0]}` };
}

function filledShare(wrapper: Wrapper, page: Page): number {
  return (
    shareOf([...applyWrapper(wrapper, page).values.values()], ({ length }) => length > 0) ||
    Number(wrapper.fields.every(({ type }) => type === 'list'))
  );
}
