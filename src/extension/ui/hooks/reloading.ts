// Repeats a load whenever its data may have changed, one load at a time and with a pause between them.
import { followWrites } from '../../store/database.ts';
import type { StoreName } from '../../store/stores.ts';

/** A run may write a hundred times a second, which is far more often than a person can read. */
const MIN_PAUSE_MS = 150;

/** A pause lasts this many times as long as the load did, which leaves the database free for the background worker. */
const PAUSE_FACTOR = 3;

/** A view that waited longer than this would seem stuck. */
const MAX_PAUSE_MS = 2000;

/** Every event of the extension API has this shape, such as `browser.permissions.onAdded`. */
interface BrowserEvent {
  addListener(listener: () => void): void;
  removeListener(listener: () => void): void;
}

export type ReloadTrigger = StoreName | BrowserEvent;

export type LoadOutcome<Value> = { value: Value } | { error: unknown };

const FOCUS_EVENTS = ['focus', 'visibilitychange'];

/** Fires when the user comes back to the view. It serves for state that the browser changes without an event. */
export const onWindowFocus: BrowserEvent = {
  addListener: (listener) => FOCUS_EVENTS.forEach((type) => addEventListener(type, listener)),
  removeListener: (listener) => FOCUS_EVENTS.forEach((type) => removeEventListener(type, listener)),
};

function subscribe(triggers: readonly ReloadTrigger[], listener: () => void): () => void {
  const stores = triggers.filter((trigger) => typeof trigger === 'string');
  const events = triggers.filter((trigger) => typeof trigger !== 'string');
  const stopFollowing = stores.length > 0 ? followWrites(stores, listener) : undefined;
  for (const event of events) event.addListener(listener);
  return () => {
    stopFollowing?.();
    for (const event of events) event.removeListener(listener);
  };
}

async function attempt<Value>(load: () => Promise<Value>): Promise<LoadOutcome<Value>> {
  try {
    return { value: await load() };
  } catch (error) {
    return { error };
  }
}

/** Loads now and after each trigger. Returns a function that stops it, after which nothing more is reported. */
export function keepLoaded<Value>(
  load: () => Promise<Value>,
  triggers: readonly ReloadTrigger[],
  report: (outcome: LoadOutcome<Value>) => void,
): () => void {
  let [isStopped, isBusy, isStale] = [false, false, false];
  const reload = async (): Promise<void> => {
    isStale = true;
    while (isStale && !isStopped && !isBusy) {
      [isBusy, isStale] = [true, false];
      const started = performance.now();
      const outcome = await attempt(load);
      if (!isStopped) report(outcome);
      const pause = Math.max(MIN_PAUSE_MS, PAUSE_FACTOR * (performance.now() - started));
      await new Promise((resolve) => setTimeout(resolve, Math.min(MAX_PAUSE_MS, pause)));
      isBusy = false;
    }
  };
  const unsubscribe = subscribe(triggers, () => void reload());
  void reload();
  return () => {
    isStopped = true;
    unsubscribe();
  };
}
