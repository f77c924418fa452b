import { setTimeout as sleep } from 'node:timers/promises';

/** Something did not answer in time. */
export class DeadlineError extends Error {
  override message = 'it stopped responding';
}

/** For work that takes no signal. The work goes on after the deadline, so the caller must end it some other way. */
export async function withDeadline<Result>(work: Promise<Result>, milliseconds: number): Promise<Result> {
  const timer = new AbortController();
  const expiry = sleep(milliseconds, undefined, { signal: timer.signal }).then(() => {
    throw new DeadlineError();
  });
  try {
    return await Promise.race([work, expiry]);
  } finally {
    timer.abort();
  }
}
