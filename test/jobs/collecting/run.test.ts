// The run itself, on a web whose clock costs nothing.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Plan, planFor } from '../../../src/jobs/collecting/plan.ts';
import { type Batch, firstProgress } from '../../../src/jobs/collecting/progress.ts';
import { Run } from '../../../src/jobs/collecting/run.ts';
import type { Tab, Web } from '../../../src/jobs/collecting/web.ts';
import { proposeFields } from '../../../src/core/wrappers/unlabelled/proposal.ts';
import { learnListWrapper, findMainList } from '../../../src/core/wrappers/unlabelled/learn.ts';
import { readPage } from '../../../src/index.ts';
import { detail, item, namesUpTo, nextLink } from '../../support/listing.ts';
import { framed, repeat } from '../../support/pages.ts';

const addressOf = (page: number) => `https://shop.test/list?page=${page}`;
const listing = (page: number, pager = nextLink(page, 3)) =>
  readPage(
    framed(
      `<div>${repeat(4, (index) => item((page - 1) * 4 + index))}</div><div class="pager">${pager}</div>`,
    ),
    { url: addressOf(page) },
  );
const basic = planFor([addressOf(1)], learnListWrapper(listing(1), findMainList(listing(1))!), listing(1));
const details = { link: 'Link', inTab: false, wrapper: proposeFields([readPage(detail(0))])!.wrapper };

function world(plan: Plan, tab?: Tab) {
  const state = { now: 0, writesLeft: Infinity, progress: firstProgress(plan), batches: [] as Batch[] };
  const web: Web = {
    now: () => state.now,
    sleep: (milliseconds) => Promise.resolve(void (state.now += milliseconds)),
    fetch: (url) =>
      Promise.resolve({
        page: url.includes('/p/') ? readPage(detail(Number(/\d+$/.exec(url)))) : listing(Number(url.at(-1))),
      }),
    tab: tab && (() => tab),
  };
  const go = (changes: Partial<Plan> = {}) =>
    new Run({ ...plan, ...changes }, state.progress, web, {
      seen: new Set(state.batches.flatMap(({ marks }) => marks)),
      write(progress, batch) {
        if (state.writesLeft-- <= 0) return Promise.reject(new Error('cut off'));
        Object.assign(state, { progress, batches: batch ? [...state.batches, batch] : state.batches });
        return Promise.resolve();
      },
    }).go();
  return {
    state,
    go,
    titles: () => state.batches.flatMap(({ records }) => records.map(({ Title }) => Title)),
  };
}

test('however often it is cut off, every row is stored once and in order', async () => {
  const plans = fc.constantFrom<Plan>(
    basic,
    { ...basic, details },
    { ...basic, details, follows: false, addresses: [1, 2, 3].map(addressOf) },
  );
  const property = fc.asyncProperty(
    plans,
    fc.array(fc.nat(5), { maxLength: 6 }),
    fc.integer({ min: 1, max: 12 }),
    async (plan, cuts, maxRows) => {
      const { state, go, titles } = world(plan);
      for (const cut of cuts) {
        state.writesLeft = cut;
        await go({ limits: { delayMs: 0, maxRows } }).catch((error: Error) =>
          expect(error.message).toBe('cut off'),
        );
      }
      state.writesLeft = Infinity;
      await go();
      expect(titles()).toEqual(namesUpTo(12));
    },
  );
  await fc.assert(property, { numRuns: 40 });
});

/** A tab in which nothing ever happens. */
const stuckTab = (pager: string, isHidden = false): Tab => ({
  open: () => Promise.resolve(undefined),
  look: () => Promise.resolve({ page: listing(1, pager), isHidden }),
  press: () => Promise.resolve(),
  scroll: () => Promise.resolve(false),
});

test('a click that brings nothing is said, and halts the run if the pager promised more', async () => {
  const plan = { ...basic, inTab: true };
  const { state, go } = world(plan, stuckTab('<button>Next</button>'));
  await go();
  expect(state.progress).toMatchObject({
    rows: 4,
    next: undefined,
    note: expect.stringContaining('nothing new'),
  });
  await expect(world(plan, stuckTab('<b>1</b> <button>2</button> <button>3</button>')).go()).rejects.toThrow(
    'nothing new',
  );
});

test('a hidden tab that loads nothing is not the end of its list', async () => {
  await expect(world({ ...basic, inTab: true, scrolls: true }, stuckTab('', true)).go()).rejects.toThrow(
    'in view',
  );
});
