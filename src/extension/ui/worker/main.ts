import { messageOf } from '../../../core/errors.ts';
import { JOBS, type Jobs } from './jobs.ts';

// Only the view that started this worker can post to it, through `inWorker`, which checks the arguments' types.
self.addEventListener(
  'message',
  ({ data, ports: [reply] }: MessageEvent<{ job: keyof Jobs; args: unknown[] }>) => {
    const job = JOBS[data.job] as (...args: unknown[]) => unknown;
    new Promise((resolve) => resolve(job(...data.args))).then(
      (result) => reply.postMessage({ result }),
      (error: unknown) => reply.postMessage({ error: messageOf(error) }),
    );
  },
);
