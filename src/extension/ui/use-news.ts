import { useEffect, useState } from 'preact/hooks';

/** A run may write a hundred times a second, and the eye needs no more than this. */
const MIN_GAP_MS = 150;

/** A number that grows whenever the background worker has posted on a channel. */
export function useNews(channel: BroadcastChannel, gapMs = MIN_GAP_MS): number {
  const [count, setCount] = useState(0);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const listener = (): void => {
      timer ??= setTimeout(() => {
        timer = undefined;
        setCount((old) => old + 1);
      }, gapMs);
    };
    channel.addEventListener('message', listener);
    return () => {
      channel.removeEventListener('message', listener);
      clearTimeout(timer);
    };
  }, [channel]);
  return count;
}
