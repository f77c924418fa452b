import { useRef } from 'preact/hooks';
import { toastFailure } from '../components/toasts.tsx';

/** A handler that tells its failure, and ignores further calls while it is at work. It starts at once, within the click. */
export function useAction<Args extends unknown[]>(
  act: (...args: Args) => Promise<unknown>,
): (...args: Args) => void {
  const isBusy = useRef(false);
  return (...args) => {
    if (isBusy.current) return;
    isBusy.current = true;
    void act(...args)
      .catch(toastFailure)
      .finally(() => (isBusy.current = false));
  };
}
