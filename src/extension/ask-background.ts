import browser from 'webextension-polyfill';
import { withDeadline } from '../network/deadline.ts';
import type { WorkerReplies, WorkerRequest } from './messages.ts';
import { t } from './text.ts';

/** The longest request reads a few sample pages, each of which has its own timeout. */
const TIMEOUT_MS = 5 * 60_000;

export function askBackground<Request extends WorkerRequest>(
  request: Request,
): Promise<WorkerReplies[Request['type']]> {
  return withDeadline(
    browser.runtime.sendMessage(request),
    TIMEOUT_MS,
    t('Gleaner did not answer. Please try again.'),
  );
}
