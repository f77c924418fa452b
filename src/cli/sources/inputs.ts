// Turns what a command was given into a list of pages: folders are opened, and standard input may list more.

import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { decodeHtml } from '../../capture/decode.ts';
import { InputError } from '../../core/errors.ts';
import { causeOf } from '../file-errors.ts';
import { readInput } from '../files.ts';

const PAGE_FILE = /\.(?:x?html?|mht(?:ml)?)$/i;
/** Sorts as people count, with `page-2` before `page-10`. */
const byName = (a: string, b: string): number => a.localeCompare(b, 'en', { numeric: true });

/** Reads one entry a line, or between NUL characters as `find -print0` writes them. */
export function parseAddressList(bytes: Uint8Array): string[] {
  return decodeHtml(bytes)
    .split(/[\r\n\0]+/)
    .map((line) => line.trim())
    .filter(Boolean);
}

/** `-`, or nothing at all, is standard input. That is a page if it has a tag, and else a list. */
export async function expandPageArguments(given: readonly string[]): Promise<string[]> {
  const sources = given.length > 0 || process.stdin.isTTY ? given : ['-'];
  const pages: string[][] = [];
  for (const source of sources) {
    const input = source === '-' ? await readInput(source) : undefined;
    const isList =
      input &&
      !/<[a-z!?]|^MIME-Version:/im.test(decodeHtml(input)) &&
      (input.length > 0 || given.length === 0);
    for (const each of isList ? parseAddressList(input) : [source]) pages.push(await pagesIn(each));
  }
  return pages.flat();
}

async function pagesIn(path: string): Promise<string[]> {
  if (!(await stat(path).catch(() => undefined))?.isDirectory()) return [path];
  const entries = await readdir(path, { recursive: true }).catch((error: unknown) => {
    throw new InputError(`${path}: It cannot be read: ${causeOf(error)}.`);
  });
  // A browser keeps a saved page's frames and pictures in a folder beside it.
  const names = entries.filter((name) => PAGE_FILE.test(name) && !/_files[/\\]/.test(name));
  if (names.length === 0) throw new InputError(`${path}: It is a folder with no HTML files.`);
  return names.toSorted(byName).map((name) => join(path, name));
}
