import { t } from '../../text.ts';
import type { Jobs } from './jobs.ts';

type Result<Job extends keyof Jobs> = Awaited<ReturnType<Jobs[Job]>>;

let worker: Worker | undefined;

export function inWorker<Job extends keyof Jobs>(
  job: Job,
  ...args: Parameters<Jobs[Job]>
): Promise<Result<Job>> {
  const running = (worker ??= new Worker(new URL('./main.ts', import.meta.url), { type: 'module' }));
  const { port1: replies, port2 } = new MessageChannel();
  const answered = new AbortController();
  return new Promise<Result<Job>>((resolve, reject) => {
    const onCrash = (): void => {
      worker = undefined;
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
  }).finally(() => {
    answered.abort();
    replies.close();
  });
}
