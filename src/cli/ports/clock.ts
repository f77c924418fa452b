// Time that holds up when someone sets the computer's clock.

import { setTimeout as sleep } from 'node:timers/promises';
import type { ClockPort } from '../../jobs/model/ports.ts';

const startedAt = Date.now() - performance.now();

/** Returns milliseconds since 1970, counted on from the start of the process, so that they never jump. */
export function steadyNow(): number {
  return Math.floor(startedAt + performance.now());
}

export const clock: ClockPort = {
  now: steadyNow,
  async sleep(milliseconds, signal) {
    signal?.throwIfAborted();
    // A timer may fire a fraction of a millisecond early.
    if (milliseconds > 0) await sleep(milliseconds + 1, undefined, { signal });
  },
};
