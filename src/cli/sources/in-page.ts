// Runs inside the browser that `--render` starts.
import { captureLive } from '../../capture/live.ts';
import { messageOf } from '../../core/errors.ts';
import { finish } from '../../core/task.ts';

/** As one string, which crosses to Node many times faster than objects do. */
export function capture(): string {
  try {
    // Laying the page out is part of loading it, so it is forced before the clock starts.
    document.documentElement.getBoundingClientRect();
    const started = performance.now();
    const { page } = finish(captureLive(document));
    return JSON.stringify({ ms: performance.now() - started, page });
  } catch (error) {
    return JSON.stringify({ error: messageOf(error) });
  }
}
