import * as v from 'valibot';
import { FORMATS } from '../../core/export/formats.ts';
import { database } from './database.ts';

/** A missing or damaged setting falls back to its default. */
const SettingsSchema = v.object({
  /** Excel drops the leading zeros of a CSV file and guesses at its dates, so a workbook is the safer default. */
  exportFormat: v.fallback(v.picklist(FORMATS), 'xlsx'),
});

export type Settings = v.InferOutput<typeof SettingsSchema>;

export const DEFAULT_SETTINGS = v.parse(SettingsSchema, {});

export async function readSettings(): Promise<Settings> {
  const store = (await database()).transaction('settings').store;
  const [names, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
  return v.parse(SettingsSchema, Object.fromEntries(names.map((name, index) => [name, values[index]])));
}

export async function writeSetting<Name extends keyof Settings>(
  name: Name,
  value: Settings[Name],
): Promise<void> {
  await (await database()).put('settings', value, name);
}
