import type { Task } from '../../core/task.ts';

/** A slice lasts half a frame, so that the page goes on scrolling and answering clicks. */
const SLICE_MS = 8;

/** Runs a task in slices. Rejects with the signal's reason once that is aborted. */
export async function runSliced<Result>(task: Task<Result>, signal: AbortSignal): Promise<Result> {
  for (;;) {
    signal.throwIfAborted();
    const deadline = performance.now() + SLICE_MS;
    do {
      const step = task.next();
      if (step.done) return step.value;
    } while (performance.now() < deadline);
    await yieldToPage();
  }
}

/**
 * Yields by posting a message, because a background tab runs its timers only once a second.
 * https://developer.chrome.com/blog/timer-throttling-in-chrome-88
 */
function yieldToPage(): Promise<unknown> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener('message', () => resolve(port1.close()));
    port1.start();
    port2.postMessage(undefined);
  });
}

/** Gives out abort signals for work of which only the latest run matters. Each `start` aborts the signal before it. */
export class RestartableSignal {
  private current = new AbortController();

  constructor(private readonly lifetime: AbortSignal) {}

  start(): AbortSignal {
    this.current.abort();
    this.current = new AbortController();
    return AbortSignal.any([this.current.signal, this.lifetime]);
  }
}
