import { useEffect, useState } from 'preact/hooks';

interface BrowserEvent {
  addListener(listener: () => void): void;
  removeListener(listener: () => void): void;
}

/** How often some of the browser's events have fired, as an input for what has to be loaded again after each. */
export function useBrowserEvents(...events: BrowserEvent[]): number {
  const [count, setCount] = useState(0);
  useEffect(() => {
    const listener = (): void => setCount((old) => old + 1);
    for (const event of events) event.addListener(listener);
    return () => events.forEach((event) => event.removeListener(listener));
  }, []);
  return count;
}
