import * as v from 'valibot';
import { InputError } from '../../core/errors.ts';
import { parseWithSchema } from '../../core/json.ts';
import type { Page } from '../../core/page/page.ts';
import { parsePage } from '../../core/page/schema.ts';

export async function gzip(text: string): Promise<ArrayBuffer> {
  return new Response(new Blob([text]).stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer();
}

async function gunzip(bytes: ArrayBuffer): Promise<string> {
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).text();
}

export async function digest(text: string): Promise<string> {
  const hash = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text));
  return Array.from(new Uint8Array(hash, 0, 16), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** Reads a gzipped Page of any released version. */
export async function unpackPage(stored: unknown): Promise<Page> {
  const text = await gunzip(parseWithSchema(v.instance(ArrayBuffer), stored)).catch(() => {
    throw new InputError('The saved page is damaged.');
  });
  return parsePage(JSON.parse(text));
}
