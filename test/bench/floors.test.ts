import { expect, test } from 'vitest';
import { findFailures } from '../../bench/floors.ts';

const bounds = { f1: { min: 0.978 }, 'false alerts': { max: 0.032 } };

test('figures that round to their bounds pass', () => {
  expect(findFailures(bounds, { f1: 0.9776, 'false alerts': 0.0324 })).toEqual([]);
});

test('each figure on the wrong side of its bound is named', () => {
  expect(findFailures(bounds, { f1: 0.977, 'false alerts': 0.05 })).toEqual([
    'f1 fell to 0.977; its floor is 0.978.',
    'false alerts rose to 0.05; its ceiling is 0.032.',
  ]);
});

test('a figure that is missing, not a number or unbounded fails', () => {
  expect(findFailures(bounds, { f1: NaN, exact: 1 })).toEqual([
    'f1 was not measured.',
    'false alerts was not measured.',
    'exact is 1, and has no bound in bench/floors.json.',
  ]);
});
