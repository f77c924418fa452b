import { useRef } from 'preact/hooks';
import { toastFailure } from '../components/toasts.tsx';

/**
 * Returns a handler that shows its failure as a toast, and ignores further calls while it runs. It starts within the
 * click.
 */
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
