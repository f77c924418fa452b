// Standard output, with writes that say whether they arrived.
import { fstatSync, writeFileSync } from 'node:fs';
import { WriteError } from './file-errors.ts';

const STDOUT = 1;

/** Standard output is full or closed, so no further page is worth reading. */
export class StdoutError extends WriteError {
  constructor(cause: unknown) {
    super('Standard output', cause);
  }
}

// Each write is told of its own failure. Without a listener, the stream would also throw it.
process.stdout.on('error', () => undefined);

/** The device's names are included because a file behind them may be open for appending, and Windows lacks them. */
export function isStdout(path: string | undefined): path is undefined | '-' | '/dev/stdout' | '/dev/fd/1' {
  return path === undefined || path === '-' || path === '/dev/stdout' || path === '/dev/fd/1';
}

export async function writeStdout(content: Uint8Array | string): Promise<void> {
  try {
    // Node's stream for a file takes a short write, as on a disk that fills up, for a whole one.
    if (fstatSync(STDOUT).isFile()) return writeFileSync(STDOUT, content);
    await new Promise<void>((resolve, reject) => {
      process.stdout.write(content, (error) => (error ? reject(error) : resolve()));
    });
  } catch (error) {
    throw new StdoutError(error);
  }
}
