// Carries a run out: from its journal if it has one, to the output, with its progress on the terminal.

import type { Plan } from '../../jobs/collecting/plan.ts';
import { type Batch, firstProgress } from '../../jobs/model/progress.ts';
import { NEEDS_BROWSER, Run } from '../../jobs/reading/crawl.ts';
import { Halt, type Web } from '../../jobs/collecting/web.ts';
import { messageOf } from '../../core/errors.ts';
import { Output } from '../output/output.ts';
import { WriteError } from '../file-errors.ts';
import { report } from '../output/terminal.ts';
import { Journal } from './journal.ts';
import { countsOf, ProgressBar } from './progress-bar.ts';
import { RowStream } from './row-stream.ts';

/** Returns whether everything that was asked for arrived. */
export async function carryOut(
  plan: Plan,
  web: Web,
  output: Output,
  journal: Journal | undefined,
  signal: AbortSignal,
): Promise<boolean> {
  const rows = new RowStream(output, plan);
  const bar = new ProgressBar(process.stderr.isTTY);
  let isLive = false;
  let lastComplaint = '';
  const show = async (batch: Batch): Promise<void> => {
    const complaint = batch.problem && `${batch.failed ?? batch.source}: ${batch.problem}`;
    if (complaint || (process.stdout.isTTY && !output.path)) bar.clear();
    // With details, each row of a doubtful page is a batch of its own.
    if (complaint && complaint !== lastComplaint) report((lastComplaint = complaint));
    await rows.add(batch);
  };
  const run = new Run(plan, journal?.progress ?? firstProgress(plan), web, {
    seen: journal?.seen ?? new Set(),
    async write(progress, batch) {
      await journal?.write(progress, batch);
      if (batch && isLive) await show(batch);
      bar.draw(plan, progress);
    },
  });
  if (!run.progress.next)
    report('This run has reached its end before. For fresh data, give another --state folder.');

  const attempt = async (work: () => Promise<void>): Promise<string | undefined> => {
    try {
      await work();
      return undefined;
    } catch (error) {
      if (error instanceof Halt) return `${error.url}: ${error.message}`;
      if (signal.aborted && !(error instanceof WriteError)) return messageOf(signal.reason);
      throw error;
    }
  };
  let interruption: string | undefined;
  try {
    interruption = await attempt(async () => {
      for (const batch of journal?.failedBatches() ?? []) await run.retry(batch);
    });
    for await (const batch of journal?.batches() ?? []) await show(batch);
    isLive = true;
    interruption ??= await attempt(() => run.go());
    bar.clear();
    await rows.finish();
  } catch (error) {
    bar.clear();
    await rows.close();
    throw error;
  }

  const { note, problems, next } = run.progress;
  if (interruption) report(`${interruption}${journal ? ' The same command goes on from there.' : ''}`);
  if (note) report(note === NEEDS_BROWSER ? `${note} Add --render.` : note);
  if (process.stderr.isTTY)
    report(`${countsOf(run.progress)}${next && !interruption ? ', which is the limit' : ''}.`);
  return !interruption && problems === 0 && note !== NEEDS_BROWSER;
}
