import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isGood, type RunSummary, runsToKeep } from '../../src/jobs/model/earlier-runs.ts';

const outcome = fc.record({ isFinished: fc.boolean(), rows: fc.nat(9), problems: fc.nat(1) });

test('whatever follows, the last good run and the last with any rows are kept, and few others', () => {
  fc.assert(
    fc.property(fc.array(outcome, { maxLength: 30, size: 'max' }), (outcomes) => {
      const runs = outcomes.map((each, run) => ({ ...each, run, startedAt: run }));
      const kept = runs.reduce<RunSummary[]>((earlier, run) => runsToKeep([...earlier, run]), []);
      expect(kept.findLast(isGood)).toEqual(runs.findLast(isGood));
      expect(kept.at(-1)).toEqual(runs.findLast(({ rows }) => rows > 0));
      expect(kept.length).toBeLessThanOrEqual(5);
    }),
  );
});

test('a long run that was stopped outlives a short one that failed', () => {
  const stopped = (run: number, rows: number) => ({
    run,
    rows,
    startedAt: run,
    isFinished: false,
    problems: 0,
  });
  expect(runsToKeep([stopped(0, 900), stopped(1, 5), stopped(2, 6)]).map(({ run }) => run)).toEqual([0, 2]);
});

test('a full table outlives runs that end well but far short of it', () => {
  const runs = [15, 5, 5].map((rows, run) => ({ run, rows, startedAt: run, isFinished: true, problems: 0 }));
  expect(runsToKeep(runs).map(({ run }) => run)).toEqual([0, 2]);
});
