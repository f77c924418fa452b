/**
 * Long work that can pause. A content script cannot start a worker, so the core yields wherever a loop
 * grows with the page, and the caller decides whether to let the browser breathe there.
 */
export type Task<Result> = Generator<void, Result, void>;

/** Cheap steps between two yields: far below a millisecond of work, yet the yields cost next to nothing. */
export const STEPS_PER_YIELD = 256;

export function runToCompletion<Result>(task: Task<Result>): Result {
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
  }
}
