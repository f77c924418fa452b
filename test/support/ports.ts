// Ports that keep nothing on disk and wait for nothing.
import { createDelivery } from '../../src/cli/ports/delivery.ts';
import { FolderStorage } from '../../src/cli/ports/storage.ts';
import type { ClockPort, PagesPort } from '../../src/jobs/model/ports.ts';

/** Time passes only by sleeping, or as a test sets it. */
export function createClock(time = 0): ClockPort & { time: number } {
  return {
    time,
    now() {
      return this.time;
    },
    async sleep(milliseconds) {
      this.time += milliseconds;
    },
  };
}

export function createPorts(pages: Omit<PagesPort, 'findUngranted'>, folder?: string) {
  return {
    clock: createClock(),
    pages: { ...pages, findUngranted: async () => new Set<string>() },
    storage: new FolderStorage(folder),
    delivery: createDelivery(),
  };
}
