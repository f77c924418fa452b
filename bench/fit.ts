// `npm run fit -- FOLDER`: fits Auto's ranker on a folder of labelled pages and writes its weights.
import { writeFileSync } from 'node:fs';
import { loadDataset } from './regions/dataset.ts';
import { train } from './regions/training.ts';

const WEIGHTS_FILE = 'src/core/regions/auto/weights.json';

const [folder] = process.argv.slice(2);
if (folder) {
  const { examples } = await loadDataset(folder);
  writeFileSync(
    WEIGHTS_FILE,
    `${JSON.stringify(train(examples)).replaceAll(/\{"(?:gain|bias)"/g, '\n$&')}\n`,
  );
  console.log(`Fitted on ${examples.length} examples; wrote ${WEIGHTS_FILE}.`);
} else {
  console.error('Usage: npm run fit -- FOLDER');
  process.exitCode = 2;
}
