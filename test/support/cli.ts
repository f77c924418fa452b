import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { findTestBrowser } from '../../scripts/browser.ts';

const CLI = resolve('dist/node/cli.js');

/** A folder with some files, and the built command line to run in it. */
export function workspace(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'gleaner-cli-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name: string) => join(folder, name);
  for (const [name, content] of Object.entries(files)) writeFileSync(path(name), content);
  const run = (args: string[], input = '') =>
    new Promise<{ status: number; out: string; errors: string; lines: any[] }>((done) => {
      const env = { ...process.env, GLEANER_BROWSER: findTestBrowser() };
      const child = execFile(
        process.execPath,
        [CLI, ...args],
        { cwd: folder, env, maxBuffer: 1 << 28 },
        (_, out, errors) =>
          done({
            status: child.exitCode ?? -1,
            out,
            errors,
            get lines() {
              return out
                .trim()
                .split('\n')
                .map((line) => JSON.parse(line));
            },
          }),
      );
      child.stdin?.on('error', () => undefined).end(input);
    });
  return { path, run };
}
