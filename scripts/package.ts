// Implements `npm run package`. It writes a zip for each store, and the source that Mozilla's reviewers ask for.

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import project from '../package.json' with { type: 'json' };

const FOLDER = 'dist/packages';
/** A fixed modification time makes the same files give the same zip. */
const OPTIONS = { level: 9, mtime: new Date(2020, 0) } as const;
/** This matches every file that `npm run build` reads. */
const SOURCES = /^(?:src|public|scripts|demo|bench|test)\/|^(?:[\w.-]+\.(?:json|ts)|README\.md|LICENSE)$/;

function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules' && name !== 'dist')
    .flatMap((entry) =>
      entry.isDirectory()
        ? filesIn(join(folder, entry.name)).map((name) => `${entry.name}/${name}`)
        : [entry.name],
    )
    .toSorted();
}

function write(kind: string, files: readonly (readonly [name: string, path: string])[]): void {
  const path = `${FOLDER}/gleaner-${project.version}-${kind}.zip`;
  writeFileSync(
    path,
    zipSync(Object.fromEntries(files.map(([name, from]) => [name, readFileSync(from)])), OPTIONS),
  );
  console.log(path);
}

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER);
for (const target of ['chrome', 'firefox'])
  write(target, [
    ...filesIn(`dist/${target}`).map((name) => [name, `dist/${target}/${name}`] as const),
    ['LICENSE', 'LICENSE'],
  ]);
write(
  'source',
  filesIn('.')
    .filter((name) => SOURCES.test(name))
    .map((name) => [name, name]),
);
