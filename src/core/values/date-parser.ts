// Reads the dates of a column, for a spreadsheet. Whatever could mean two things stays text.

import { MAX_DATE_LENGTH } from './dates.ts';
import type { Column } from '../tables/table.ts';

export interface ParsedDate {
  /** The page's own clock time, as if it were in UTC: a spreadsheet knows no time zones. */
  date: Date;
  hasTime: boolean;
}

/** Croatian is left out, since its names are those of other months in Polish and Czech. */
const LANGUAGES = 'en de fr es it nl pt sv da nb pl cs ru uk tr ro el id'.split(' ');
/** Spreadsheets count days from 1900, and disagree about its first two months. */
const FIRST_YEAR = 1901;
const TIME = /(?:(?<![ ,t])[ ,t]+|,? (?:at|um|à|-) )(\d\d?):(\d\d)(?::(\d\d))?(?: ?([ap])\.?m\.?| uhr)?$/;
const YEAR_FIRST = /^(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)[日.]?$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})$/;
const FILLERS = /(?<=\d)(?:st|nd|rd|th|er)\b|\b(?:de|of)\b| г\.$/g;

let names: { months: Map<string, number>; weekdays: Set<string> } | undefined;

function calendarNames(): NonNullable<typeof names> {
  const written = (unit: 'month' | 'weekday', date: number): string[] =>
    formats.flatMap((format) =>
      format
        .formatToParts(date)
        .filter(({ type }) => type === unit)
        .map(({ value }) => value.toLowerCase().replace(/\.$/, '')),
    );
  const formats = LANGUAGES.flatMap((language) =>
    (['long', 'short'] as const).map(
      (style) =>
        new Intl.DateTimeFormat(language, { weekday: style, day: 'numeric', month: style, timeZone: 'UTC' }),
    ),
  );
  const upTo = (length: number): number[] => Array.from({ length }, (_, index) => index);
  const months = upTo(12).flatMap((month) =>
    written('month', Date.UTC(2001, month)).map((name) => [name, month + 1] as const),
  );
  return {
    months: new Map(months.filter(([name]) => !/\d/.test(name))),
    weekdays: new Set(upTo(7).flatMap((day) => written('weekday', Date.UTC(2001, 0, day + 1)))),
  };
}

/** A reader for the column's cells. One date such as `25/03/2025` settles the order for all. */
export function createDateParser({
  cells,
  isDayFirst,
}: Pick<Column, 'cells' | 'isDayFirst'>): (text: string) => ParsedDate | undefined {
  const numeric = cells.map((cell) => YEAR_LAST.exec(split(cell).day)).filter((match) => match !== null);
  const [firstIsDay, secondIsDay] = [1, 3].map((part) => numeric.some((match) => Number(match[part]) > 12));
  const isDotted = numeric.every((match) => match[2] === '.');
  const dayFirst =
    firstIsDay !== secondIsDay ? firstIsDay : !firstIsDay && (isDayFirst || isDotted) ? true : undefined;
  return (text) => {
    const { day, time } = split(text);
    const parts = inNumbers(day, dayFirst) ?? inWords(day);
    return parts && momentOf(parts, time);
  };
}

function split(text: string): { day: string; time: RegExpExecArray | null } {
  const plain = text.length <= MAX_DATE_LENGTH ? text.toLowerCase().replace(/\s+/g, ' ').trim() : '';
  const time = TIME.exec(plain);
  return { day: plain.slice(0, time?.index), time };
}

type Day = readonly [year: number, month: number, day: number];

function inNumbers(text: string, isDayFirst: boolean | undefined): Day | undefined {
  const ordered = YEAR_FIRST.exec(text)?.map(Number);
  if (ordered) return [ordered[1], ordered[2], ordered[3]];
  const [, first, , second, year] = YEAR_LAST.exec(text)?.map(Number) ?? [];
  if (!year || (isDayFirst === undefined && first !== second)) return undefined;
  return isDayFirst ? [year, second, first] : [year, first, second];
}

function inWords(text: string): Day | undefined {
  const { months, weekdays } = (names ??= calendarNames());
  const all = text.replace(FILLERS, ' ').match(/\d+|[^\s\d.,/-]+(?:-feira)?/g) ?? [];
  const words = all.length === 4 && weekdays.has(all[0]) ? all.slice(1) : all;
  if (words.length !== 3 || !/^\d{4}$/.test(words[2])) return undefined;
  const [day, name] = months.has(words[0]) ? [words[1], words[0]] : words;
  const month = months.get(name);
  return month === undefined ? undefined : [Number(words[2]), month, Number(day)];
}

function momentOf([year, month, day]: Day, time: RegExpExecArray | null): ParsedDate | undefined {
  const [written, minute, second] = [1, 2, 3].map((part) => Number(time?.[part] ?? 0));
  const hour = time?.[4] ? (written % 12) + (time[4] === 'p' ? 12 : 0) : written;
  const date = new Date(Date.UTC(year, month - 1, day, hour, minute, second));
  const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day && minute < 60 && second < 60;
  return exists && year >= FIRST_YEAR ? { date, hasTime: time !== null } : undefined;
}
