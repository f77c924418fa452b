import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { findTestBrowser } from '../../scripts/browser.ts';

const CLI = resolve('dist/node/cli.js');

export interface RunOptions {
  env?: Record<string, string | undefined>;
  /** Shell commands to run first, such as a limit or a redirection. */
  shell?: string;
  /** A CommonJS script to run first in the same process. */
  preload?: string;
}

/** A folder with some files, and the built command line to run in it. */
export function workspace(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'gleaner-cli-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name: string) => join(folder, name);
  for (const [name, content] of Object.entries(files)) writeFileSync(path(name), content);
  const run = (args: string[], input = '', { shell, preload, ...options }: RunOptions = {}) =>
    new Promise<{ status: number; out: string; errors: string; lines: any[] }>((done) => {
      const env = { ...process.env, GLEANER_BROWSER: findTestBrowser(), ...options.env };
      if (preload) writeFileSync(path('preload.cjs'), preload);
      const node = [process.execPath, ...(preload ? ['-r', path('preload.cjs')] : []), CLI, ...args];
      const [program, ...rest] = shell ? ['sh', '-c', `${shell}; exec "$@"`, 'sh', ...node] : node;
      const child = execFile(program, rest, { cwd: folder, env, maxBuffer: 1 << 28 }, (_, out, errors) =>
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
