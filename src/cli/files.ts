// Reading and writing the user's files, with errors that name the cause.
import { createReadStream, readFileSync, statSync } from 'node:fs';
import { mkdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { InputError, messageOf } from '../core/errors.ts';
import { parseJson } from '../core/json.ts';
import { MAX_HTML_BYTES } from '../core/page/limits.ts';
import { readBounded } from '../network/download.ts';
import { UsageError } from './command.ts';

const CAUSES: Record<string, string | undefined> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'a part of the path is not a folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
};

let standardInput: Promise<Uint8Array> | undefined;

/** `-` is standard input. */
export async function readInput(path: string): Promise<Uint8Array> {
  try {
    // Reading a small file in one call saves several turns of the event loop, which a run over many files waits for.
    const file = path === '-' ? undefined : statSync(path);
    if (file?.isFile() && file.size <= MAX_HTML_BYTES) return readFileSync(path);
    return await (path === '-'
      ? (standardInput ??= readBounded(process.stdin))
      : readBounded(createReadStream(path, { highWaterMark: 1 << 20 })));
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`It cannot be read: ${causeOf(error)}.`);
  }
}

/** Replaces a file in one step, so that a failure half way leaves the old one whole. */
export async function writeWhole(path: string, content: Uint8Array | string): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const existing = await stat(target).catch(() => undefined);
  const draft = `${target}.${process.pid}.tmp`;
  try {
    // A device or a pipe is written to, never replaced.
    if (existing && !existing.isFile()) return await writeFile(target, content);
    await writeFile(draft, content, { mode: existing?.mode, flush: true });
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw new InputError(`${path} cannot be written: ${causeOf(error)}.`);
  }
}

/** To standard output if there is no path, or it is `-`. */
export async function writeOutput(path: string | undefined, content: Uint8Array | string): Promise<void> {
  if (path !== undefined && path !== '-') await writeWhole(path, content);
  else process.stdout.write(content);
}

export async function refuseToOverwrite(
  output: string | undefined,
  inputs: readonly string[],
): Promise<void> {
  const target = output === undefined ? undefined : await stat(output).catch(() => undefined);
  for (const input of target?.isFile() ? inputs : []) {
    const source = await stat(input).catch(() => undefined);
    if (source && source.dev === target?.dev && source.ino === target.ino)
      throw new UsageError(`-o would overwrite the input ${input}.`);
  }
}

export function causeOf(error: unknown): string {
  return CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
}

/** Reads a JSON file with `read`, and names the file in any complaint. */
export async function readJsonFile<Result>(path: string, read: (json: unknown) => Result): Promise<Result> {
  try {
    return read(parseJson(await readInput(path)));
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
  }
}

export async function makeFolder(path: string): Promise<void> {
  await mkdir(path, { recursive: true }).catch((error: unknown) => {
    throw new InputError(`${path} cannot be made: ${causeOf(error)}.`);
  });
}
