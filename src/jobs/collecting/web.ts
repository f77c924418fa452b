// What a run needs from the world. The extension and the command line each supply it.

import type { Trouble } from '../trouble.ts';
import type { NodeId, Page } from '../../core/page/page.ts';

export interface Failure {
  trouble: Trouble;
  retryAfterMs?: number;
  /** Whether asking again would get the same answer, as with a 404. */
  isLasting?: boolean;
}

export type Arrival = { page: Page } | Failure;

/** A browser tab. Node ids refer to the page that `look` last gave. */
export interface Tab {
  open(url: string): Promise<Failure | undefined>;
  /** The page once it has been still for a moment. `isHidden` if the browser is not drawing it. */
  look(): Promise<{ page: Page; isHidden: boolean } | Failure>;
  press(id: NodeId): Promise<void>;
  /** Scrolls on past a record, or back to the very top. Says whether anything moved. */
  scroll(id: NodeId, to: 'on' | 'top'): Promise<boolean>;
}

export interface Web {
  fetch(url: string): Promise<Arrival>;
  /** One for the listing, which has to keep its place, and one for detail pages. Absent where there is no browser. */
  tab?(use: 'listing' | 'details'): Tab;
  /** Whether the listing's tab shows the listing already, as it does when the user starts a run from it. */
  isOnListing?(): Promise<boolean>;
  now(): number;
  /** Rejects once the run has been told to stop, and so may any other call. */
  sleep(milliseconds: number): Promise<void>;
}

/** The run cannot go on until the user has done something. It can be resumed. */
export class Halt extends Error {
  constructor(
    message: string,
    readonly url: string,
    /** Whether a page failed, as opposed to asking for a person. */
    readonly isFailure = false,
  ) {
    super(message);
  }
}
