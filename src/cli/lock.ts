import { open, readFile, rm, stat, utimes } from 'node:fs/promises';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../core/errors.ts';

/** A holder that has not touched its lock for this long has died. */
const STALE_MS = 10 * 60_000;

/** Another run's check is waited for this long. */
const PATIENCE_MS = 2 * 60_000;
const POLL_MS = 100;

/** Does some work while no other process does, going by a lock file that names its holder. */
export async function withLock<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  for (const deadline = Date.now() + PATIENCE_MS; !(await create(path)); await sleep(POLL_MS)) {
    if (Date.now() > deadline) throw new InputError(`Another run still holds ${path}.`);
    // Clearing a dead holder's lock has a lock of its own, or two runs could each clear the other's.
    if (!(await isStale(path))) continue;
    if (await isStale(`${path}.clearing`)) await rm(`${path}.clearing`, { force: true });
    if (!(await create(`${path}.clearing`))) continue;
    if (await isStale(path)) await rm(path, { force: true });
    await rm(`${path}.clearing`, { force: true });
  }
  // A long run shows that it is alive.
  const beat = setInterval(
    () => void utimes(path, new Date(), new Date()).catch(() => undefined),
    STALE_MS / 4,
  );
  try {
    return await work();
  } finally {
    clearInterval(beat);
    await rm(path, { force: true });
  }
}

async function create(path: string): Promise<boolean> {
  try {
    const file = await open(path, 'wx');
    await file.writeFile(`${process.pid} ${hostname()}`).finally(() => file.close());
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw new InputError(`${path} cannot be written: ${(error as Error).message}.`);
  }
}

async function isStale(path: string): Promise<boolean> {
  try {
    const [pid, host] = (await readFile(path, 'utf8')).split(' ');
    if (Date.now() - (await stat(path)).mtimeMs > STALE_MS) return true;
    // Signal 0 only asks whether the process exists.
    if (host === hostname()) process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
