// `npm run bench -- FOLDER --check`: fails when accuracy on the corpus has fallen. It fits and times nothing.
import { InputError } from '../src/core/errors.ts';
import { reportChanges } from './changes/report.ts';
import { reportPagers } from './collecting/pagers.ts';
import floors from './floors.json' with { type: 'json' };
import { findFailures } from './floors.ts';
import type { Figures, Options } from './part.ts';
import { reportShippedRegions } from './regions/report.ts';
import { reportDrift } from './wrappers/drift.ts';
import { reportDefaultLearner } from './wrappers/report.ts';
import { reportUnlabelled } from './wrappers/unlabelled.ts';

type CheckedPart = keyof typeof floors;

const MEASURES: Record<CheckedPart, (options: Options) => Figures | Promise<Figures>> = {
  regions: reportShippedRegions,
  wrappers: reportDefaultLearner,
  unlabelled: reportUnlabelled,
  drift: reportDrift,
  changes: reportChanges,
  pagers: reportPagers,
};

export const CHECKED_PARTS = Object.keys(MEASURES);

export function isCheckedPart(name: string): name is CheckedPart {
  return Object.hasOwn(MEASURES, name);
}

/** Runs the parts and prints their tables. Returns a sentence for each failure. */
export async function checkAccuracy(parts: readonly CheckedPart[], options: Options): Promise<string[]> {
  const failures: string[] = [];
  for (const part of parts) {
    console.log(`\n## ${part}\n`);
    try {
      const figures = await MEASURES[part](options);
      failures.push(...findFailures(floors[part], figures).map((failure) => `${part}: ${failure}`));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failures.push(`${part}: ${error.message}`);
    }
  }
  return failures;
}
