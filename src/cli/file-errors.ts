// The file system's errors in words.
import { InputError, messageOf } from '../core/errors.ts';

const CAUSES: Record<string, string | undefined> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'a part of the path is not a folder',
  EISDIR: 'it is a folder',
  EEXIST: 'a file of that name is in the way',
  ENAMETOOLONG: 'its name is too long',
  ELOOP: 'its symbolic links form a loop',
  EACCES: 'permission is denied',
  // Windows gives this code for both causes.
  EPERM: 'permission is denied, or another program has it open',
  EBUSY: 'another program has it open',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'it would pass the limit on the size of a file',
  EPIPE: 'its reader has closed it',
};

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function causeOf(error: unknown): string {
  return CAUSES[codeOf(error) ?? ''] ?? messageOf(error);
}

/** A file or standard output refused a write. */
export class WriteError extends InputError {
  constructor(name: string, cause: unknown, advice = '') {
    super(`${name} cannot be written: ${causeOf(cause)}. ${advice}`.trim(), { cause });
  }
}
