import { useLayoutEffect } from 'preact/hooks';
import type { Extent } from '../../../core/page/page.ts';
import type { TabLink } from './tab-link.ts';

/** Calls the latest handler whenever the user picks something on the page, for as long as the view is mounted. */
export function usePicked(link: TabLink, handler: (at: Extent) => void): void {
  // A layout effect runs with the render, so a quick second pick cannot reach the handler of the render before.
  useLayoutEffect(() => link.addPickListener(handler), [link, handler]);
}
