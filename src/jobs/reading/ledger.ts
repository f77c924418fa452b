// Keeps a run's progress in step with what it has stored.

import type { ClockPort } from '../model/ports.ts';
import type { Batch, Progress } from '../model/progress.ts';

/** Both or neither must be stored. */
export type SaveProgress = (progress: Progress, batch?: Batch) => Promise<void>;

export class Ledger {
  /** The hashes of every batch so far. */
  private readonly seen = new Set<number>();
  private savedAt: number;

  constructor(
    public progress: Progress,
    private readonly save: SaveProgress,
    private readonly clock: ClockPort,
  ) {
    this.savedAt = clock.now();
  }

  has(hash: number): boolean {
    return this.seen.has(hash);
  }

  /** Takes note of a batch that is stored already. */
  remember({ marks }: Batch): void {
    for (const hash of marks) this.seen.add(hash);
  }

  /** Puts a batch after the others. */
  add(change: Partial<Progress>, batch: Omit<Batch, 'row'>): Promise<void> {
    const { rows, problems, missingPages } = this.progress;
    const counts = {
      missingPages: missingPages + countMissing(batch),
      rows: rows + batch.records.length,
      problems: problems + Number(batch.problem !== undefined),
    };
    return this.write({ ...change, ...counts }, { ...batch, row: rows });
  }

  /** Puts a batch where another was, or beside it. */
  replace(old: Batch | undefined, batch: Batch): Promise<void> {
    const { rows, problems, missingPages } = this.progress;
    const counts = {
      missingPages: Math.max(0, missingPages + countMissing(batch) - countMissing(old)),
      rows: rows + batch.records.length - (old?.records.length ?? 0),
      problems: problems + Number(batch.problem !== undefined) - Number(old?.problem !== undefined),
    };
    return this.write(counts, batch);
  }

  async write(change: Partial<Progress>, batch?: Batch): Promise<void> {
    const now = this.clock.now();
    const progress = { ...this.progress, ...change, workedMs: this.progress.workedMs + now - this.savedAt };
    await this.save(progress, batch);
    [this.progress, this.savedAt] = [progress, now];
    if (batch) this.remember(batch);
  }
}

/** A batch that failed and has no record stands for a page of the listing. */
function countMissing(batch: Pick<Batch, 'failed' | 'records'> | undefined): number {
  return Number(batch?.failed !== undefined && batch.records.length === 0);
}
