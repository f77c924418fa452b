import type { Page } from '../page/page.ts';
import { type DecimalMark, detectColumnDecimalMark, detectPageDecimalMark } from '../values/amounts.ts';
import type { Column, ColumnKind } from './table.ts';

/** American English puts the month first. Plain `en` and `en-US` are also what templates declare everywhere, so they settle nothing. */
const MAY_BE_MONTH_FIRST =
  /^$|^(?:en|en-(?:us|ca|ph)|es-(?:us|pr|pa)|fil|tl|zh|ja|ko|hu)(?:$|-(?!gb|au|nz|ie|in|za|sg|uk|hk))/i;

/** This is what a page says about how it writes. */
export interface Locale {
  language: string;
  mark?: DecimalMark;
}

export function detectLocale(page: Page): Locale {
  return { language: page.language, mark: detectPageDecimalMark(page) };
}

/** Returns how a page writes the numbers and dates of one column. */
export function detectConventions(
  { language, mark }: Locale,
  kind: ColumnKind,
  cells: readonly string[],
): Pick<Column, 'decimalMark' | 'isDayFirst'> {
  if (kind === 'rating' || kind === 'link' || kind === 'image') return { decimalMark: '.' };
  const decimalMark = detectColumnDecimalMark(mark, cells);
  return kind === 'date' && !MAY_BE_MONTH_FIRST.test(language.replace('_', '-'))
    ? { decimalMark, isDayFirst: true }
    : { decimalMark };
}
