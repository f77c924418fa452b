import { h, render } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import { act } from 'preact/test-utils';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { toastFailure } from '../../src/extension/ui/components/toasts.tsx';
import { useLoaded } from '../../src/extension/ui/hooks/use-loaded.ts';

vi.mock('../../src/extension/ui/components/toasts.tsx', () => ({ toastFailure: vi.fn() }));

// These components draw nothing, so Preact needs no real DOM.
vi.stubGlobal('document', {});
let root: any;

beforeEach(() => {
  root = { childNodes: [] };
  vi.useFakeTimers();
});

afterEach(async () => {
  await act(() => render(null, root));
  vi.useRealTimers();
});

/** Mounts the hook, and records every render as `input:result`. */
function mountHook(options: Parameters<typeof useLoaded<string>>[2] = {}) {
  const renders: string[] = [];
  const loads: { resolve: (value: string) => void; reject: (error: Error) => void }[] = [];
  const View = ({ input }: { input: string }) => {
    const load = () => new Promise<string>((resolve, reject) => loads.push({ resolve, reject }));
    renders.push(`${input}:${useLoaded(load, [input], options) ?? ''}`);
    return null;
  };
  const Boundary = ({ input }: { input: string }) => {
    const [error] = useErrorBoundary();
    if (error) renders.push(`failed:${error.message}`);
    return error ? null : h(View, { input });
  };
  const settle = (action: () => void) =>
    act(async () => {
      action();
      await vi.runAllTimersAsync();
    });
  return {
    renders,
    loads,
    settle,
    show: (input: string) => act(() => render(h(Boundary, { input }), root)),
    answer: (index: number, value: string) => settle(() => loads[index].resolve(value)),
  };
}

test('no render sees a result for other inputs, even one that arrives late', async () => {
  const { show, answer, renders } = mountHook();
  await show('a');
  await answer(0, 'A');
  await show('b');
  await show('c');
  await answer(2, 'C');
  await answer(1, 'B');
  expect(renders).toEqual(['a:', 'a:A', 'b:', 'c:', 'c:C']);
});

test('keepsPrevious bridges the wait with the earlier result', async () => {
  const { show, answer, renders } = mountHook({ keepsPrevious: true });
  await show('a');
  await answer(0, 'A');
  await show('b');
  await answer(1, 'B');
  expect(renders).toEqual(['a:', 'a:A', 'b:A', 'b:B']);
});

test('a burst of events during a load causes one reload, which keeps the last result', async () => {
  const listeners = new Set<() => void>();
  const event = {
    addListener: (listener: () => void) => listeners.add(listener),
    removeListener: (listener: () => void) => listeners.delete(listener),
  };
  const { show, answer, renders, loads } = mountHook({ follows: [event] });
  await show('a');
  for (const listener of [...listeners, ...listeners, ...listeners]) listener();
  await answer(0, 'old');
  await answer(1, 'new');
  expect(renders).toEqual(['a:', 'a:old', 'a:new']);
  expect(loads).toHaveLength(2);
  await act(() => render(null, root));
  expect(listeners.size).toBe(0);
});

test('a failure reaches the error boundary', async () => {
  const { show, settle, loads, renders } = mountHook();
  await show('a');
  await settle(() => loads[0].reject(new Error('broken')));
  expect(renders).toEqual(['a:', 'failed:broken']);
});

test('with a fallback, only a failure for the current inputs is shown, as a toast', async () => {
  const { show, settle, loads, renders } = mountHook({ fallback: 'none' });
  await show('a');
  await show('b');
  await settle(() => loads.forEach(({ reject }, index) => reject(new Error(`load ${index}`))));
  expect(renders).toEqual(['a:', 'b:', 'b:none']);
  expect(toastFailure).toHaveBeenCalledExactlyOnceWith(new Error('load 1'));
});
