import browser from 'webextension-polyfill';
import type { WorkerReplies, WorkerRequest } from './messages.ts';

export function askWorker<Request extends WorkerRequest>(
  request: Request,
): Promise<WorkerReplies[Request['type']]> {
  return browser.runtime.sendMessage(request);
}
