import { DeadlineError, withDeadline } from '../../../network/deadline.ts';
import { t } from '../../text.ts';
import type { WorkerTasks } from './tasks.ts';

type Result<Job extends keyof WorkerTasks> = Awaited<ReturnType<WorkerTasks[Job]>>;

/** Learning takes seconds, and a backup of the most that Gleaner keeps takes minutes. Beyond that the work has hung. */
const MINUTES = { usual: 2, backup: 20 };

let worker: Worker | undefined;

export function inWorker<Job extends keyof WorkerTasks>(
  job: Job,
  ...args: Parameters<WorkerTasks[Job]>
): Promise<Result<Job>> {
  const running = (worker ??= new Worker(new URL('./main.ts', import.meta.url), { type: 'module' }));
  const { port1: replies, port2 } = new MessageChannel();
  const answered = new AbortController();
  const answer = new Promise<Result<Job>>((resolve, reject) => {
    const onCrash = (): void => {
      if (worker === running) worker = undefined;
      reject(new Error(t('The work stopped unexpectedly. Please try again.')));
    };
    running.addEventListener('error', onCrash, { signal: answered.signal });
    replies.addEventListener(
      'message',
      ({ data }: MessageEvent<{ result: Result<Job> } | { error: string }>) =>
        'error' in data ? reject(new Error(data.error)) : resolve(data.result),
    );
    replies.start();
    running.postMessage({ job, args }, [port2]);
  });
  const minutes = job === 'makeBackup' || job === 'restoreBackup' ? MINUTES.backup : MINUTES.usual;
  return withDeadline(
    answer,
    minutes * 60_000,
    t('The work did not end within {minutes} minutes, and was stopped.', { minutes }),
  )
    .catch((error: unknown) => {
      if (error instanceof DeadlineError) {
        running.terminate();
        // The jobs that waited behind this one are lost with it.
        running.dispatchEvent(new Event('error'));
      }
      throw error;
    })
    .finally(() => {
      answered.abort();
      replies.close();
    });
}
