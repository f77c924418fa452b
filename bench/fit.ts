// `npm run fit -- FOLDER`: fits Auto's ranker and U-REST's functions on a folder of labelled pages, and writes their weights.
import { writeFileSync } from 'node:fs';
import { readCases } from './extractors/cases.ts';
import { trainUrest } from './extractors/urest-training.ts';
import { loadDataset } from './regions/dataset.ts';
import { train } from './regions/training.ts';

const WEIGHTS_FILE = 'src/core/regions/auto/weights.json';
const UREST_FILE = 'src/core/regions/published/methods/urest-weights.json';

const [folder] = process.argv.slice(2);
if (folder) {
  const { examples } = await loadDataset(folder);
  writeFileSync(
    WEIGHTS_FILE,
    `${JSON.stringify(train(examples)).replaceAll(/\{"(?:gain|bias)"/g, '\n$&')}\n`,
  );
  writeFileSync(UREST_FILE, `${JSON.stringify(trainUrest(await readCases(folder)))}\n`);
  console.log(`Fitted on ${examples.length} examples; wrote ${WEIGHTS_FILE} and ${UREST_FILE}.`);
} else {
  console.error('Usage: npm run fit -- FOLDER');
  process.exitCode = 2;
}
