// Does a real change alert and get reported, while noise stays quiet?
import * as v from 'valibot';
import { readPage } from '../../src/capture/html.ts';
import { compare } from '../../src/core/changes/compare.ts';
import { getOutline } from '../../src/core/page/outline.ts';
import { meanOf, shareOf, sumOf } from '../../src/core/iterables.ts';
import { normalizeText } from '../../src/core/page/text.ts';
import { readCases } from '../cases.ts';
import { type Figures, type Options, printTable } from '../part.ts';
import { pairsOf, sharedPairs } from '../regions/matching.ts';

const lines = v.optional(v.array(v.string()), []);

export const StepsSchema = v.object({
  steps: v.array(
    v.object({
      old: v.string(),
      new: v.string(),
      meaningful: v.boolean(),
      added: lines,
      removed: lines,
      noise: lines,
    }),
  ),
});

/** The share of the lines of which the reported texts hold at least half; nothing if there are no lines. */
function covered(wanted: readonly string[], reported: readonly string[]): number[] {
  const held = (line: string): number =>
    sumOf([...new Set(reported)], (text) => (text.includes(line) || line.includes(text) ? text.length : 0));
  return wanted.length > 0 ? [shareOf(wanted, (line) => held(line) >= line.length / 2)] : [];
}

export function reportChanges({ folder, listsCases }: Options): Figures {
  const steps = readCases(folder, 'changes', StepsSchema).flatMap((each) => {
    const outlines = each.files.map((file) => getOutline(readPage(each.html(file))));
    return each.truth.steps.map((step) => {
      const [old, now] = [step.old, step.new].map((file) => each.files.indexOf(file));
      const real = compare(outlines[old], outlines[now], { history: outlines.slice(0, old) }).filter(
        ({ noise }) => !noise,
      );
      const [added, removed, after, before] = [
        step.added,
        step.removed,
        real.map((change) => change.after),
        real.map((change) => change.before),
      ].map((texts) => texts.map(normalizeText).filter(Boolean));
      const reported = pairsOf(after.join(''));
      const onTarget =
        reported.length > 0 ? [sharedPairs(pairsOf(added.join('')), reported) / reported.length] : [];
      return {
        ...step,
        name: `${each.id}/${step.new}`,
        alert: real.length > 0,
        highlighted: covered(added, after),
        removals: covered(removed, before),
        onTarget,
      };
    });
  });
  const [real, idle] = [true, false].map((isReal) => steps.filter(({ meaningful }) => meaningful === isReal));
  const mean = (key: 'highlighted' | 'removals' | 'onTarget'): number =>
    meanOf(
      real.flatMap((step) => step[key]),
      (value) => value,
    );
  const alerts = (some: typeof steps): number => shareOf(some, ({ alert }) => alert);
  const figures = {
    caught: alerts(real),
    'false alerts': alerts(idle),
    'on visible noise': alerts(idle.filter(({ noise }) => noise.length > 0)),
    highlighted: mean('highlighted'),
    removals: mean('removals'),
    'on target': mean('onTarget'),
  };
  printTable([figures]);
  if (listsCases)
    console.log(
      `\nWrong: ${steps
        .filter(({ alert, meaningful }) => alert !== meaningful)
        .map(({ name }) => name)
        .join(', ')}`,
    );
  return { steps: steps.length, ...figures };
}
