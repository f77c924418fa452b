import type { Task } from '../../core/task.ts';

/** Half a frame, so that the page goes on scrolling and answering clicks. */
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

/** A message, because timers are slowed to one a second in a background tab. */
function yieldToPage(): Promise<unknown> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener('message', () => resolve(port1.close()));
    port1.start();
    port2.postMessage(undefined);
  });
}

/** Work of which only the latest piece matters: starting one abandons the one before. */
export class RestartableSignal {
  private current = new AbortController();

  constructor(private readonly lifetime: AbortSignal) {}

  start(): AbortSignal {
    this.current.abort();
    this.current = new AbortController();
    return AbortSignal.any([this.current.signal, this.lifetime]);
  }
}
