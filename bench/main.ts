// `npm run bench -- [FOLDER] [--only PART] [--cases] [--check]`: accuracy on labelled pages, and speed as ratios.
import { parseArgs } from 'node:util';
import { InputError } from '../src/core/errors.ts';
import { reportChanges } from './changes/report.ts';
import { reportRevisit } from './changes/revisit.ts';
import { reportChangeSpeed } from './changes/speed.ts';
import { checkAllParts, CHECKED_PARTS, checkParts, isCheckedPart } from './check.ts';
import { reportPagers } from './collecting/pagers.ts';
import { reportCollecting } from './collecting/volume.ts';
import { reportExtractors } from './extractors/report.ts';
import type { Part } from './part.ts';
import { reportOtherLists } from './regions/other-lists.ts';
import { reportRegions } from './regions/report.ts';
import { reportClickSpeed, reportRegionSpeed } from './regions/speed.ts';
import { reportWatches } from './watches/report.ts';
import { reportDrift } from './wrappers/drift.ts';
import { reportCoTesting, reportLearners } from './wrappers/report.ts';
import { reportWrapperSpeed } from './wrappers/speed.ts';
import { reportUnlabelled } from './wrappers/unlabelled.ts';

const PARTS: Record<string, Part> = {
  regions: reportRegions,
  'other-lists': reportOtherLists,
  'regions-speed': reportRegionSpeed,
  click: reportClickSpeed,
  extractors: reportExtractors,
  wrappers: reportLearners,
  'co-testing': reportCoTesting,
  unlabelled: reportUnlabelled,
  'wrappers-speed': reportWrapperSpeed,
  drift: reportDrift,
  changes: reportChanges,
  'changes-speed': reportChangeSpeed,
  revisit: reportRevisit,
  watches: reportWatches,
  pagers: reportPagers,
  collecting: reportCollecting,
};

const USAGE = `Usage: npm run bench -- FOLDER [--only PART]... [--cases] [--chart] [--check]
FOLDER holds labelled pages, laid out as docs/benchmarks.md describes. Parts: ${Object.keys(PARTS).join(', ')}.
--check exits with 1 if a figure is outside its bound in bench/floors.json. Parts: ${CHECKED_PARTS.join(', ')}.`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', multiple: true },
    check: { type: 'boolean', default: false },
    chart: { type: 'boolean', default: false },
    cases: { type: 'boolean', default: false },
  },
});

try {
  const names = values.only ?? (values.check ? CHECKED_PARTS : Object.keys(PARTS));
  const isKnown = (name: string): boolean =>
    values.check ? isCheckedPart(name) : Object.hasOwn(PARTS, name);
  if (positionals.length !== 1 || !names.every(isKnown)) throw new InputError(USAGE);
  const options = { folder: positionals[0], listsCases: values.cases, drawsChart: values.chart };
  if (values.check) {
    const passed = await (values.only ? checkParts(names.filter(isCheckedPart), options) : checkAllParts());
    if (!passed) process.exitCode = 1;
  } else {
    for (const name of names) {
      console.log(`\n## ${name}\n`);
      await PARTS[name](options);
    }
  }
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
