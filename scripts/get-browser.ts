// Makes sure that the tests have a Chromium, or fails: browser tests are never skipped.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findTestBrowser } from './browser.ts';

const canUseApt = process.getuid?.() === 0 && existsSync('/usr/bin/apt-get');

const WAYS = [
  ...(canUseApt
    ? [
        'apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium',
      ]
    : []),
  'npx playwright install --no-shell chromium',
];

for (const command of WAYS) {
  if (findTestBrowser()) break;
  console.error(`The tests need Chromium. Running: ${command}`);
  spawnSync(command, { shell: true, stdio: 'inherit' });
}

if (!findTestBrowser()) {
  console.error(
    'Chromium could not be installed. Install it, or set GLEANER_BROWSER to its path, and try again.',
  );
  process.exitCode = 1;
}
