// Turns the dates of a column into values, for sorting and for spreadsheets. Whatever could mean two things stays text.
import { type DateToken, tokenizeDates } from './date-tokens.ts';
import { MONTHS, WEEKDAYS } from './date-words.ts';
import { MAX_DATE_LENGTH } from './dates.ts';

export interface ParsedDate {
  /** This is the page's own clock time, as if it were in UTC, since a spreadsheet knows no time zones. */
  date: Date;
  hasTime: boolean;
}

export interface DateColumn {
  cells: readonly string[];
  /** This is set if the page's language reads `03/04/2025` as 3 April. */
  isDayFirst?: boolean;
}

type CalendarDay = readonly [year: number, month: number, day: number];

/** Spreadsheets count days from 1900, and disagree about its first two months. */
const FIRST_YEAR = 1901;

/** A text with any other sign or script, such as a time zone's `+`, says more than a value could keep. */
const GAP = /^[\s,./-]*$/;

/** Returns a parser for the column's cells. One date such as `25/03/2025` settles the order for all. */
export function createDateParser({
  cells,
  isDayFirst,
}: DateColumn): (text: string) => ParsedDate | undefined {
  const numeric = cells.flatMap((cell) => {
    const { day } = splitDayAndTime(cell);
    return day.length === 1 && isYearLast(day[0]) ? day : [];
  });
  const [firstIsDay, secondIsDay] = [0, 1].map((part) =>
    numeric.some((token) => readNumbers(token)[part] > 12),
  );
  const isDotted = numeric.every(({ text }) => text.includes('.'));
  const dayFirst =
    firstIsDay !== secondIsDay ? firstIsDay : !firstIsDay && (isDayFirst || isDotted) ? true : undefined;
  return (text) => {
    const { day, time } = splitDayAndTime(text);
    const parts = day.length === 1 ? parseDigits(day[0], dayFirst) : parseWords(day);
    return parts && toDate(parts, time);
  };
}

/** Returns no tokens for a text that holds anything but words, numbers and a date's punctuation. */
function splitDayAndTime(cell: string): { day: DateToken[]; time?: DateToken } {
  const text = cell.length <= MAX_DATE_LENGTH ? cell.replace(/\s+/g, ' ') : '';
  const all = tokenizeDates(text);
  const gaps = [...all, undefined].map((token, index) => text.slice(all[index - 1]?.end ?? 0, token?.start));
  if (!gaps.every((gap) => GAP.test(gap))) return { day: [] };
  const tokens = all.filter((token) => token.kind !== 'joiner' && token.text !== 'uhr');
  const last = tokens.at(-1);
  return last?.kind === 'time' ? { day: tokens.slice(0, -1), time: last } : { day: tokens };
}

function readNumbers({ text }: DateToken): number[] {
  return text.match(/\d+/g)?.map(Number) ?? [];
}

function isYearLast({ kind, text }: DateToken): boolean {
  return kind === 'date' && /([-/.]).*\1 ?\d{4}$/.test(text);
}

function parseDigits(token: DateToken, isDayFirst: boolean | undefined): CalendarDay | undefined {
  const [first, second, third] = readNumbers(token);
  if (token.kind === 'date' && /^\d{4}/.test(token.text)) return [first, second, third];
  if (!isYearLast(token) || (isDayFirst === undefined && first !== second)) return undefined;
  return isDayFirst ? [third, second, first] : [third, first, second];
}

function parseWords(all: readonly DateToken[]): CalendarDay | undefined {
  const tokens = all.length === 4 && WEEKDAYS.has(all[0].text) ? all.slice(1) : all;
  if (tokens.length !== 3 || !/^\d{4}$/.test(tokens[2].text)) return undefined;
  const [day, name] = MONTHS.has(tokens[0].text) ? [tokens[1], tokens[0]] : tokens;
  const month = MONTHS.get(name.text);
  return month && day.kind === 'number' ? [Number(tokens[2].text), month, readNumbers(day)[0]] : undefined;
}

function toDate([year, month, day]: CalendarDay, time: DateToken | undefined): ParsedDate | undefined {
  const [written = 0, minute = 0, second = 0] = time ? readNumbers(time) : [];
  const meridiem = time && /[ap]/.exec(time.text)?.[0];
  const hour = meridiem ? (written % 12) + (meridiem === 'p' ? 12 : 0) : written;
  const date = new Date(Date.UTC(year, month - 1, day, hour, minute, second));
  const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day && minute < 60 && second < 60;
  return exists && year >= FIRST_YEAR ? { date, hasTime: time !== undefined } : undefined;
}
