import type { ClockPort } from '../../../jobs/model/ports.ts';

export const clock: ClockPort = {
  now: () => Date.now(),
  sleep: (milliseconds, signal) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (milliseconds <= 0) return resolve();
      const abort = (): void => reject(new Error('The wait was cut short.'));
      signal?.addEventListener('abort', abort, { once: true });
      setTimeout(() => resolve(signal?.removeEventListener('abort', abort)), milliseconds);
    }),
};
