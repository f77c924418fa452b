import { useEffect, useState } from 'preact/hooks';
import { toastFailure } from './components/toasts.tsx';

/** The result of some work, which is done again when its inputs change. A failure is told and gives `fallback`. */
export function useLoaded<Result>(
  load: () => Promise<Result>,
  inputs: readonly unknown[],
  fallback?: Result,
): Result | undefined {
  const [loaded, setLoaded] = useState<{ result: Result | undefined }>();
  useEffect(() => {
    let isCurrent = true;
    const settle = (result: Result | undefined): void => {
      if (isCurrent) setLoaded({ result });
    };
    load().then(settle, (error: unknown) => {
      toastFailure(error);
      settle(fallback);
    });
    return () => {
      isCurrent = false;
    };
  }, inputs);
  return loaded?.result;
}
