// Time that holds up when someone sets the computer's clock.

const startedAt = Date.now() - performance.now();

/** Returns milliseconds since 1970, counted on from the start of the process, so that they never jump. */
export function steadyNow(): number {
  return Math.floor(startedAt + performance.now());
}

/** A wait that a server asked for, as it is stored between runs. */
export interface StoredWait {
  since: number;
  until: number;
}

/**
 * A wait that seems not to have begun shows that the clock was put back. Nobody knows then how much of it is left,
 * so it is dropped: a server that still wants it will say so again.
 */
export function isWaiting({ since, until }: StoredWait, now: number): boolean {
  return since <= now && now < until;
}
