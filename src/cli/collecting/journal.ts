// A run's state on disk: a line with its plan, then a line for each write. Lines are only ever added, so a kill
// can spoil nothing but the last, which is dropped.

import { type FileHandle, open, truncate } from 'node:fs/promises';
import * as v from 'valibot';
import { type Plan, PlanSchema, planToJson } from '../../jobs/collecting/plan.ts';
import { type Batch, BatchSchema, type Progress, ProgressSchema } from '../../jobs/collecting/progress.ts';
import { MAX_WAIT_MS } from '../../jobs/collecting/requests.ts';
import { InputError, messageOf } from '../../core/errors.ts';
import { parseWithSchema, parseJson } from '../../core/json.ts';
import { headerOf, NewerReleaseError, type StoredFormat } from '../../core/stored-format.ts';
import { isWaiting, steadyNow } from '../clock.ts';
import { WriteError } from '../file-errors.ts';
import { linesOf, upgradeJournal } from './journal-file.ts';

const FORMAT: StoredFormat = { id: 'gleaner-collection', name: 'collection state', upgrades: [] };

const HeadSchema = v.object({ plan: PlanSchema });
const EntrySchema = v.object({
  progress: ProgressSchema,
  batch: v.optional(BatchSchema),
  /** When the line was written, which shows whether the clock has been put back since. */
  at: v.optional(v.number()),
});

/** Where a batch's line is. The rows stay on disk, so that memory does not grow with them. */
interface Place {
  page: number;
  row: number;
  offset: number;
  length: number;
}

export class Journal {
  readonly seen = new Set<number>();
  plan: Plan | undefined;
  progress: Progress | undefined;
  /** The latest batch for each place. */
  private readonly places = new Map<string, Place>();
  private readonly failures = new Map<string, Batch>();
  private size = 0;

  private constructor(
    private readonly path: string,
    private readonly file: FileHandle,
  ) {}

  static async open(path: string): Promise<Journal> {
    const refuse = (error: unknown): never => {
      throw new WriteError(path, error);
    };
    const explain = (error: unknown): never => {
      if (error instanceof WriteError) throw error;
      const isNewer = error instanceof NewerReleaseError;
      throw new InputError(
        isNewer
          ? `${path}: ${error.message}`
          : `${path} is damaged. ${messageOf(error)} Delete it to start afresh.`,
      );
    };
    await upgradeJournal(path, FORMAT).catch(explain);
    const journal = new Journal(path, await open(path, 'a+').catch(refuse));
    try {
      for await (const line of linesOf(path)) journal.read(line);
    } catch (error) {
      await journal.close();
      explain(error);
    }
    // Windows refuses to truncate through a handle that is open for appending.
    await truncate(path, journal.size).catch(async (error: unknown) => {
      await journal.close();
      refuse(error);
    });
    return journal;
  }

  async begin(plan: Plan): Promise<void> {
    await this.append({ ...headerOf(FORMAT), plan: planToJson(plan) });
  }

  async write(progress: Progress, batch?: Batch): Promise<void> {
    const offset = this.size;
    await this.append({ progress, batch, at: steadyNow() });
    this.note(progress, batch, offset, this.size - offset);
  }

  failedBatches(): Batch[] {
    return [...this.failures.values()];
  }

  /** In order. */
  async *batches(): AsyncGenerator<Batch> {
    for (const { offset, length } of [...this.places.values()].toSorted(
      (a, b) => a.page - b.page || a.row - b.row,
    )) {
      const { buffer } = await this.file.read(Buffer.allocUnsafe(length), 0, length, offset);
      const { batch } = parseWithSchema(EntrySchema, parseJson(buffer));
      if (batch) yield batch;
    }
  }

  close(): Promise<void> {
    return this.file.close();
  }

  private async append(value: object): Promise<void> {
    const line = `${JSON.stringify(value)}\n`;
    try {
      // A run that was suspended may have lost its lock, and must not mix its lines with those of the new holder.
      if ((await this.file.stat()).size !== this.size) throw new InputError('another run has written to it');
      await this.file.appendFile(line);
    } catch (error) {
      throw new WriteError(this.path, error);
    }
    this.size += Buffer.byteLength(line);
  }

  private read(line: Buffer): void {
    const json = parseJson(line);
    if (this.size === 0) {
      this.plan = parseWithSchema(HeadSchema, json).plan;
    } else {
      const { progress, batch, at = progress.notBefore - MAX_WAIT_MS } = parseWithSchema(EntrySchema, json);
      const notBefore = isWaiting({ since: at, until: progress.notBefore }, steadyNow())
        ? progress.notBefore
        : 0;
      this.note({ ...progress, notBefore }, batch, this.size, line.length);
      for (const mark of batch?.marks ?? []) this.seen.add(mark);
    }
    this.size += line.length;
  }

  private note(progress: Progress, batch: Batch | undefined, offset: number, length: number): void {
    this.progress = progress;
    if (!batch) return;
    const key = `${batch.page} ${batch.row}`;
    this.places.set(key, { page: batch.page, row: batch.row, offset, length });
    if (batch.failed) this.failures.set(key, batch);
    else this.failures.delete(key);
  }
}
