// Runs a published method, or a rule that one has learned, within a budget of work.
import { InputError } from '../../errors.ts';
import type { Page } from '../../page/page.ts';
import type { DataRecord } from '../region.ts';
import { METHODS, type MethodName, type Need } from './catalog.ts';
import type { Extras, Method, Outcome } from './method.ts';
import { dse } from './methods/dse.ts';
import { embley } from './methods/embley.ts';
import { mdr } from './methods/mdr.ts';
import { applyMse, mse } from './methods/mse.ts';
import { applyOmini, omini } from './methods/omini.ts';
import { ripb } from './methods/ripb.ts';
import { rst } from './methods/rst.ts';
import { stavies } from './methods/stavies.ts';
import { tpc } from './methods/tpc.ts';
import { urest } from './methods/urest.ts';
import { applyVidre, vidre } from './methods/vidre.ts';
import { applyVints, vints } from './methods/vints.ts';
import { vips } from './methods/vips.ts';
import { vsdr } from './methods/vsdr.ts';
import { Budget, OverBudget } from './primitives/budget.ts';
import { Dom } from './primitives/dom.ts';
import type { RegionRule } from './rule.ts';

const IMPLEMENTATIONS: Record<MethodName, Method> = {
  embley,
  omini,
  mdr,
  tpc,
  dse,
  urest,
  stavies,
  vips,
  vidre,
  ripb,
  vsdr,
  vints,
  mse,
  rst,
};

/** More regions than this are clutter, as they are for Auto. */
const MAX_REGIONS = 8;

const NEED_TEXTS: Record<Need, string> = {
  layout: 'a rendered page',
  other: 'a second page of the site',
  empty: 'a page with no results',
  examples: 'example records',
  ontology: 'record-identifying words',
};

export interface Run extends Outcome {
  /** The method ran out of its budget, and so has no answer. */
  isCutShort?: boolean;
}

export function missingFor(name: MethodName, page: Page, extras: Extras): Need[] {
  const has = (need: Need): boolean =>
    need === 'layout'
      ? page.nodes.some(({ look }) => look)
      : need === 'other' || need === 'empty'
        ? extras[need] !== undefined
        : Boolean(extras[need]?.length);
  return METHODS[name].needs.filter((need) => !has(need));
}

function refuseWithout(name: MethodName, missing: readonly Need[]): void {
  if (missing.length > 0)
    throw new InputError(
      `${METHODS[name].title} needs ${missing.map((need) => NEED_TEXTS[need]).join(' and ')}.`,
    );
}

export function runMethod(name: MethodName, page: Page, extras: Extras = {}, budget = new Budget()): Run {
  refuseWithout(name, missingFor(name, page, extras));
  return guarded(() => IMPLEMENTATIONS[name](new Dom(page, budget), extras));
}

export function applyRegionRule(rule: RegionRule, page: Page): Run {
  if (rule.method === 'vidre') refuseWithout('vidre', missingFor('vidre', page, {}));
  const dom = new Dom(page, new Budget());
  return guarded(() => {
    if (rule.method === 'mse') return { rule, regions: applyMse(dom, rule) };
    return {
      rule,
      regions: [
        rule.method === 'omini'
          ? applyOmini(dom, rule)
          : rule.method === 'vints'
            ? applyVints(dom, rule)
            : applyVidre(dom, rule),
      ],
    };
  });
}

function guarded(work: () => Outcome): Run {
  try {
    const outcome = work();
    return {
      ...outcome,
      regions: outcome.regions
        .map(inOrder)
        .filter(({ length }) => length > 0)
        .slice(0, MAX_REGIONS),
    };
  } catch (error) {
    if (error instanceof OverBudget) return { regions: [], isCutShort: true };
    throw error;
  }
}

/** A region's records are in document order and never overlap, whatever a method made of a strange page. */
function inOrder(records: readonly DataRecord[]): DataRecord[] {
  let end = 0;
  return records
    .toSorted((a, b) => a.start - b.start)
    .filter((record) => record.start >= end && (end = record.end));
}
