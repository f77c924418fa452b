// `npm run bench -- [FOLDER] [--only PART] [--cases]`: accuracy on labelled pages, and speed as ratios.
import { parseArgs } from 'node:util';
import { InputError } from '../src/core/errors.ts';
import { reportChanges } from './changes/report.ts';
import { reportRevisit } from './changes/revisit.ts';
import { reportChangeSpeed } from './changes/speed.ts';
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

const USAGE = `Usage: npm run bench -- FOLDER [--only PART]... [--cases] [--chart]
FOLDER holds labelled pages, laid out as docs/benchmarks.md describes. Parts: ${Object.keys(PARTS).join(', ')}.`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', multiple: true, default: Object.keys(PARTS) },
    chart: { type: 'boolean', default: false },
    cases: { type: 'boolean', default: false },
  },
});

try {
  if (positionals.length !== 1 || values.only.some((name) => !(name in PARTS))) throw new InputError(USAGE);
  for (const name of values.only) {
    console.log(`\n## ${name}\n`);
    await PARTS[name]({ folder: positionals[0], listsCases: values.cases, drawsChart: values.chart });
  }
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
