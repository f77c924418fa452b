/** A page whose content has not changed for this long has finished drawing itself. */
const QUIET_MS = 700;

/** Tickers and feeds never go quiet. */
const MAX_WAIT_MS = 6000;

export async function waitUntilSettled(quietMs = QUIET_MS): Promise<void> {
  const deadline = performance.now() + (MAX_WAIT_MS * quietMs) / QUIET_MS;
  let changedAt = performance.now();
  const observer = new MutationObserver(() => (changedAt = performance.now()));
  observer.observe(document, { subtree: true, childList: true, characterData: true });
  const isBusy = (): boolean =>
    document.readyState !== 'complete' ||
    performance.now() - changedAt < quietMs ||
    document.querySelector('[aria-busy=true]') !== null;
  while (isBusy() && performance.now() < deadline)
    await new Promise((resolve) => setTimeout(resolve, quietMs / 4));
  observer.disconnect();
}
