// Keeps a run's progress in step with what it has stored.

import type { Batch, Progress } from './progress.ts';
import type { Web } from './web.ts';

export interface Store {
  /** The marks of every batch so far. */
  seen: Set<number>;
  /** Both or neither must be stored. */
  write(progress: Progress, batch?: Batch): Promise<void>;
}

export class Ledger {
  private clock: number;

  constructor(
    public progress: Progress,
    private readonly store: Store,
    private readonly web: Pick<Web, 'now'>,
  ) {
    this.clock = web.now();
  }

  has(mark: number): boolean {
    return this.store.seen.has(mark);
  }

  /** Puts a batch after the others. */
  add(change: Partial<Progress>, batch: Omit<Batch, 'row'>): Promise<void> {
    const { rows, problems } = this.progress;
    const counts = {
      rows: rows + batch.records.length,
      problems: problems + Number(batch.problem !== undefined),
    };
    return this.write({ ...change, ...counts }, { ...batch, row: rows });
  }

  /** Puts a batch where another was, or beside it. */
  replace(old: Batch | undefined, batch: Batch): Promise<void> {
    const { rows, problems } = this.progress;
    const counts = {
      rows: rows + batch.records.length - (old?.records.length ?? 0),
      problems: problems + Number(batch.problem !== undefined) - Number(old?.problem !== undefined),
    };
    return this.write(counts, batch);
  }

  async write(change: Partial<Progress>, batch?: Batch): Promise<void> {
    const now = this.web.now();
    const progress = { ...this.progress, ...change, workedMs: this.progress.workedMs + now - this.clock };
    await this.store.write(progress, batch);
    [this.progress, this.clock] = [progress, now];
    for (const mark of batch?.marks ?? []) this.store.seen.add(mark);
  }
}
