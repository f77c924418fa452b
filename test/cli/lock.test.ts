import { existsSync, mkdirSync, rmdirSync, utimesSync, writeFileSync } from 'node:fs';
import { once } from 'node:events';
import { afterEach, expect, test, vi } from 'vitest';
import { withLock } from '../../src/cli/lock.ts';
import { workspace } from '../support/cli.ts';

const YEAR_MS = 365 * 86_400_000;
const work = async () => 'done';

afterEach(() => vi.restoreAllMocks());

test.each([
  ['a killed run', mkdirSync, 0],
  ['a run whose clock was a year ahead', mkdirSync, YEAR_MS],
  ['the first release', (path: string) => writeFileSync(path, '1 host'), 0],
])('a lock left by %s is taken over', async (_, leave, aheadMs) => {
  const { path } = workspace();
  leave(path('state.lock'));
  utimesSync(path('state.lock'), new Date(), new Date(Date.now() + aheadMs));
  expect(await withLock(path('state'), work, { staleMs: 0 })).toBe('done');
  expect(existsSync(path('state.lock'))).toBe(false);
});

test('a held lock is waited for until the deadline, even if the clock is put forward', async () => {
  const { path } = workspace();
  await withLock(path('state'), async () => {
    vi.spyOn(Date, 'now').mockReturnValue(Date.now() + YEAR_MS);
    await expect(withLock(path('state'), work, { maxWaitMs: 300 })).rejects.toThrow(
      'Another run still holds',
    );
    await expect(
      withLock(path('state'), work, { signal: AbortSignal.abort(new Error('Stopped.')) }),
    ).rejects.toThrow('Stopped.');
  });
});

test('work that fails gives the lock up, and work that loses the lock is told', async () => {
  const { path } = workspace();
  await expect(withLock(path('state'), () => Promise.reject(new Error('Failed.')))).rejects.toThrow(
    'Failed.',
  );
  expect(existsSync(path('state.lock'))).toBe(false);
  const running = withLock(path('state'), async (lost) => {
    rmdirSync(path('state.lock'));
    await once(lost, 'abort');
    lost.throwIfAborted();
  });
  await expect(running).rejects.toThrow('Another run has taken over');
});
