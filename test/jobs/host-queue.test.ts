import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HostQueue } from '../../src/jobs/host-queue.ts';

test('every job is served once and in order, and no host twice while another waits', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom('a', 'b', 'c', 'd')), (hosts) => {
      const queue = new HostQueue();
      for (const _ of [1, 2]) hosts.forEach((host, index) => queue.add(String(index), host));
      const served: number[] = [];
      for (let next; (next = queue.take()); queue.release(next.host)) served.push(Number(next.id));
      const rounds = served.map((id) => hosts.slice(0, id).filter((host) => host === hosts[id]).length);
      expect(served.toSorted((a, b) => a - b)).toEqual([...hosts.keys()]);
      expect(rounds).toEqual(rounds.toSorted((a, b) => a - b));
    }),
  );
});

test('a busy host gets no second job, and a newcomer goes before it', () => {
  const queue = new HostQueue();
  for (const id of ['1', '2', '3']) queue.add(id, 'slow');
  expect([queue.take()?.id, queue.take()]).toEqual(['1', undefined]);
  queue.add('4', 'new');
  queue.release('slow');
  expect([queue.take()?.id, queue.take()?.id, queue.has('1'), queue.busyCount]).toEqual(['4', '2', false, 2]);
});
