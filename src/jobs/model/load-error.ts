// Why a page could not be had or read. Behaviour depends on the code alone, and the message is for people.

import { InputError, messageOf } from '../../core/errors.ts';
import type { Page } from '../../core/page/page.ts';
import { detectErrorPage, type ExpectedPage } from '../../core/wrappers/verification/error-pages.ts';

/** For each code: the state that it puts a job in, and whether asking again soon could give another answer. */
const CODES = {
  network: { status: 'failing', isTransient: true },
  timeout: { status: 'failing', isTransient: true },
  /** A 5xx, 408 or 429 status. */
  server: { status: 'failing', isTransient: true },
  'not-found': { status: 'failing', isTransient: false },
  forbidden: { status: 'failing', isTransient: false },
  /** Any other status, or redirects that lead to no page. */
  refused: { status: 'failing', isTransient: false },
  /** The answer to a conditional request, which is a failure only where none was made. */
  'not-modified': { status: 'failing', isTransient: false },
  robots: { status: 'failing', isTransient: false },
  'other-site': { status: 'failing', isTransient: false },
  /** It is no HTML, or is beyond Gleaner's limits. */
  unreadable: { status: 'failing', isTransient: false },
  'error-page': { status: 'failing', isTransient: false },
  empty: { status: 'failing', isTransient: false },
  challenge: { status: 'failing', isTransient: false },
  'needs-browser': { status: 'failing', isTransient: false },
  /** A click or a scroll brought no more records. */
  stalled: { status: 'failing', isTransient: false },
  'sign-in': { status: 'signed-out', isTransient: false },
  moved: { status: 'signed-out', isTransient: false },
  permission: { status: 'needs-permission', isTransient: false },
  /** The job's reading or its conditions no longer fit the page. */
  mismatch: { status: 'broken', isTransient: false },
  internal: { status: 'broken', isTransient: false },
} as const;

export type ErrorCode = keyof typeof CODES;
export const ERROR_CODES = Object.keys(CODES) as ErrorCode[];

export class LoadError extends InputError {
  /** The address that it is about, once it has ended a run. */
  url: string | undefined;

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }

  get status(): (typeof CODES)[ErrorCode]['status'] {
    return CODES[this.code].status;
  }

  get isTransient(): boolean {
    return CODES[this.code].isTransient;
  }

  /** Whether only a person can get past it. */
  get needsUser(): boolean {
    return this.status !== 'failing' || this.code === 'challenge';
  }

  at(url: string): this {
    this.url ??= url;
    return this;
  }
}

export function toLoadError(error: unknown, code: ErrorCode = 'internal'): LoadError {
  return error instanceof LoadError ? error : new LoadError(code, messageOf(error));
}

const STATUS_CODES: Record<number, ErrorCode | undefined> = {
  304: 'not-modified',
  401: 'sign-in',
  403: 'forbidden',
  404: 'not-found',
  408: 'server',
  410: 'not-found',
  429: 'server',
};

/** The server answered, but not with the page. */
export class StatusError extends LoadError {
  constructor(
    readonly httpStatus: number,
    statusText = '',
    retryAfterMs?: number,
  ) {
    const code = STATUS_CODES[httpStatus] ?? (httpStatus >= 500 ? 'server' : 'refused');
    super(code, `The server answered ${`${httpStatus} ${statusText}`.trim()}.`, retryAfterMs);
  }
}

/** What a redirect to a site that Gleaner may not read comes to. */
export function createMovedError(): LoadError {
  return new LoadError('moved', 'It now leads to another site: it needs sign-in, or has moved.');
}

/** A file of another kind is never "the data". */
export function checkType(contentType: string | undefined): void {
  const type = contentType?.split(';')[0].trim().toLowerCase();
  if (type && !/html|^text\/plain|xml$|octet-stream/.test(type))
    throw new LoadError('unreadable', `This is ${type}, not an HTML page.`);
}

/** Returns the error that a page stands for, if the site sent it in place of the one that was asked for. */
export function findLoadError(page: Page, expected?: ExpectedPage): LoadError | undefined {
  const found = detectErrorPage(page, expected);
  return found && new LoadError(found.code, found.message);
}
