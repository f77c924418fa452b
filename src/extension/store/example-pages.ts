// The pages that wrappers and drafts were taught on, gzipped.
import { InputError } from '../../core/errors.ts';
import type { Page } from '../../core/page/page.ts';
import { parsePage } from '../../core/page/schema.ts';
import { digest, gunzip, gzip } from './compression.ts';
import { database } from './database.ts';

/** Equal for captures in which the same labels mean the same things, whatever has moved or changed colour. */
export function keyOfExample({ url, nodes }: Page): Promise<string> {
  return digest(JSON.stringify([url, nodes.map(({ tag, parent, text }) => `${parent} ${text || tag}`)]));
}

export async function writeExample(key: string, page: Page): Promise<void> {
  const open = await database();
  if ((await open.getKey('examplePages', key)) === undefined)
    await open.put('examplePages', await gzip(JSON.stringify(page)), key);
}

export async function readExample(key: string): Promise<Page> {
  const stored = await (await database()).get('examplePages', key);
  if (!(stored instanceof ArrayBuffer))
    throw new InputError('An example page is missing from storage. Remove that example.');
  return parsePage(JSON.parse(await gunzip(stored)));
}
