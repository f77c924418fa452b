// Proposes the list that the element under the pointer belongs to; arrow keys widen and narrow it.
import type { NodeId, Span } from '../../core/page/page.ts';
import { findEnclosingLists, type Analysis } from '../../core/regions/auto/auto.ts';
import type { PickerKey } from '../messages.ts';
import type { PointingHandlers } from './pointing.ts';
import { Latest, runSliced } from './slices.ts';

export interface PickerListener {
  /** With no records where the element is in no list. */
  propose(records: readonly Span[] | undefined): void;
  accept(records: readonly Span[]): void;
}

export class ListPicker implements PointingHandlers {
  private lists: (readonly Span[])[] = [];
  private rung = -1;
  private isAdjusted = false;
  private readonly searches: Latest;
  private search: Promise<void> = Promise.resolve();

  constructor(
    private readonly analysis: Analysis,
    private readonly listener: PickerListener,
    private readonly signal: AbortSignal,
  ) {
    this.searches = new Latest(signal);
  }

  point(id: NodeId): void {
    this.search = runSliced(findEnclosingLists(this.analysis, id), this.searches.start()).then(
      ({ lists, best }) => {
        // A list that the user has widened or narrowed to stays while the pointer moves within it.
        const kept = this.isAdjusted ? lists.indexOf(this.lists[this.rung]) : -1;
        this.isAdjusted = kept >= 0;
        this.lists = lists;
        this.moveTo(kept >= 0 ? kept : best);
      },
      () => undefined,
    );
  }

  /** A key waits for the search that is under way, so that a quick click takes what it hit. */
  press(key: PickerKey): void {
    this.search = this.search.then(() => {
      if (this.signal.aborted || this.rung < 0) return;
      if (key === 'Enter') return this.listener.accept(this.lists[this.rung]);
      const step = key === 'ArrowUp' || key === 'ArrowLeft' ? 1 : -1;
      this.isAdjusted = true;
      this.moveTo(Math.max(0, Math.min(this.lists.length - 1, this.rung + step)));
    });
  }

  private moveTo(rung: number): void {
    this.rung = rung;
    this.listener.propose(this.lists[rung]);
  }
}
