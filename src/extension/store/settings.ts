import * as v from 'valibot';
import { FORMATS } from '../../core/export/formats.ts';
import { database, write } from './database.ts';

/** Two versions are the least that can be compared. Beyond the maxima, reading a history gets slow. */
export const LIMITS = { versionsPerPage: { min: 2, max: 500 }, megabytes: { min: 1, max: 5000 } };

const within = ({ min, max }: { min: number; max: number }): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));

/** A missing or damaged setting falls back to its default. */
const SettingsSchema = v.object({
  /** Excel drops the leading zeros of a CSV file and guesses at its dates, so a workbook is the safer default. */
  exportFormat: v.fallback(v.picklist(FORMATS), 'xlsx'),
  showsMarks: v.fallback(v.boolean(), true),
  /** Steps of the first run that leave no other trace. */
  isWelcomed: v.fallback(v.boolean(), false),
  hasExported: v.fallback(v.boolean(), false),
  /** The defaults keep a month of daily visits, and leave room for some thousands of typical snapshots. */
  versionsPerPage: v.fallback(within(LIMITS.versionsPerPage), 30),
  megabytes: v.fallback(within(LIMITS.megabytes), 250),
});

export type Settings = v.InferOutput<typeof SettingsSchema>;

export function parseSettings(entries: Iterable<[name: string, value: unknown]>): Settings {
  return v.parse(SettingsSchema, Object.fromEntries(entries));
}

export const DEFAULT_SETTINGS = parseSettings([]);

export async function readSettings(): Promise<Settings> {
  const store = (await database()).transaction('settings').store;
  const [names, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
  return parseSettings(names.map((name, index) => [name, values[index]]));
}

export async function writeSetting<Name extends keyof Settings>(
  name: Name,
  value: Settings[Name],
): Promise<void> {
  await write(['settings'], (transaction) => transaction.objectStore('settings').put(value, name));
}
