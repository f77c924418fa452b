import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { serveListing } from '../support/listing.ts';

test.each([
  ['watch', 'its own', '.json', /"version": \d+/],
  ['watch', "its job's", '.json', /(?<="gleaner-job",\s+)"version": \d+/],
  ['watch', "its wrapper's", '.json', /(?<="gleaner-wrapper",\s+)"version": \d+/],
  ['collect', "its journal's", '.jsonl', /"version":\d+/],
  ['collect', "its wrapper's", '.json', /(?<="gleaner-wrapper",\s+)"version": \d+/],
])('%s leaves alone a state with a later version as %s', async (command, _, ending, version) => {
  const listing = await serveListing(8, 4);
  onTestFinished(listing.close);
  const { path, run } = workspace();
  const args = [command, listing.url, '--state', 'state', '--max-pages', '2'];
  await run(args);
  const file = path(`state/${readdirSync(path('state')).find((name) => name.endsWith(ending))}`);
  const newer = readFileSync(file, 'utf8').replace(version, '"version":99');
  writeFileSync(file, newer);
  const { status, errors } = await run(args);
  expect([status, readFileSync(file, 'utf8')]).toEqual([1, newer]);
  expect(errors).toMatch(/from a later release of Gleaner\. Update Gleaner to open it\.\n$/);
  expect(errors).not.toMatch(/damaged|Delete/);
});
