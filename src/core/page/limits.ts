import { InputError } from '../errors.ts';

/** Many times a heavy real page, while its parse still takes only seconds. */
export const MAX_HTML_BYTES = 32 * 1024 * 1024;

/** Beyond this, a capture alone keeps a tab busy for many seconds. */
export const MAX_NODES = 500_000;

/** Where the HTML parsers of Chromium, Firefox and Safari stop nesting elements. */
export const MAX_DEPTH = 512;

export function checkSize(bytes: number): void {
  if (bytes > MAX_HTML_BYTES) {
    throw new InputError(
      `The page is larger than ${MAX_HTML_BYTES / 1024 / 1024} MB, which is Gleaner's limit.`,
    );
  }
}

export function checkNodeCount(count: number): void {
  if (count > MAX_NODES) {
    throw new InputError(
      `The page has more than ${MAX_NODES.toLocaleString('en')} nodes, which is Gleaner's limit.`,
    );
  }
}

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) {
    throw new InputError(`The page nests elements more than ${MAX_DEPTH} deep, which is Gleaner's limit.`);
  }
}
