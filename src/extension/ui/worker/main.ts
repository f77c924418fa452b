import { messageOf } from '../../../core/errors.ts';
import { TASKS, type WorkerTasks } from './tasks.ts';

// Only the view that started this worker can post to it, through `inWorker`, which checks the arguments' types.
self.addEventListener(
  'message',
  ({ data, ports: [reply] }: MessageEvent<{ job: keyof WorkerTasks; args: unknown[] }>) => {
    const job = TASKS[data.job] as (...args: unknown[]) => unknown;
    new Promise((resolve) => resolve(job(...data.args))).then(
      (result) => reply.postMessage({ result }),
      (error: unknown) => reply.postMessage({ error: messageOf(error) }),
    );
  },
);
