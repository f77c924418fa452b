// How a view gets what takes time to get.
import { useEffect, useState } from 'preact/hooks';
import { followWrites } from '../../store/database.ts';
import type { StoreName } from '../../store/stores.ts';
import { toastFailure } from '../components/toasts.tsx';

/** A run may write a hundred times a second, and the eye needs no more than this. */
const MIN_GAP_MS = 150;

/** After a reading, a view rests this many times as long, which leaves the database to the worker, but never seems stuck. */
const REST_FACTOR = 3;
const MAX_GAP_MS = 2000;

interface Options<Result> {
  /** The stores that the work reads. It is done again whenever one is written, by any part of the extension. */
  follows?: readonly StoreName[];
  /** With one, a failure is told in a toast and the view goes on. Without, the nearest `ErrorBoundary` shows it. */
  fallback?: Result;
}

/** The result of some work, which is done again when its inputs change. Until then the last result stays. */
export function useLoaded<Result>(
  load: () => Promise<Result>,
  inputs: readonly unknown[],
  options: Options<Result> = {},
): Result | undefined {
  const [loaded, setLoaded] = useState<{ result: Result | undefined } | { error: unknown }>();
  useEffect(() => {
    let [isCurrent, isBusy, isStale] = [true, false, false];
    const fail = (error: unknown): typeof loaded => {
      if (!('fallback' in options)) return { error };
      if (isCurrent) toastFailure(error);
      return { result: options.fallback };
    };
    const refresh = async (): Promise<void> => {
      isStale = true;
      while (isStale && isCurrent && !isBusy) {
        [isBusy, isStale] = [true, false];
        const started = performance.now();
        const outcome = await load().then((result) => ({ result }), fail);
        if (isCurrent) setLoaded(outcome);
        const rest = Math.min(MAX_GAP_MS, Math.max(MIN_GAP_MS, REST_FACTOR * (performance.now() - started)));
        await new Promise((resolve) => setTimeout(resolve, rest));
        isBusy = false;
      }
    };
    const stop = options.follows && followWrites(options.follows, () => void refresh());
    void refresh();
    return () => {
      isCurrent = false;
      stop?.();
    };
  }, inputs);
  if (loaded && 'error' in loaded) throw loaded.error;
  return loaded?.result;
}
