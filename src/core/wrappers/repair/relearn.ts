// Learns rules from relocated fields, trying harder until they reproduce what was found.
import { InputError } from '../../errors.ts';
import { maxBy, meanOf } from '../../iterables.ts';
import type { Page } from '../../page/page.ts';
import { extractIn } from '../rules/extract.ts';
import type { Extracted } from '../model/extracted.ts';
import type { Example } from '../model/labels.ts';
import { learnFields } from '../learning/stalker.ts';
import { tokensOf } from '../model/tokens.ts';
import type { Field } from '../model/wrapper.ts';
import { faithfulness, labelsFrom, strangersIn } from './labels.ts';
import type { Relocation } from './relocate.ts';

export interface Finding {
  page: Page;
  found: readonly Relocation[];
}

interface Attempt {
  fields: Field[];
  examples: Example[];
  records: Extracted[];
  score: number;
}

/** What was found may itself hold a header row or an advert, so the rules need not have all of it. */
const MIN_FAITHFULNESS = 0.85;

/** Labelled items in each attempt. Few make general rules, and more settle what few leave open. */
const ITEM_COUNTS = [3, 8, 20];

export function examplesOf(findings: readonly Finding[], itemCount = ITEM_COUNTS[0]): Example[] {
  return findings.map(({ page, found }) => ({
    page,
    labelled: labelsFrom(found, 0, itemCount),
    name: page.title || 'the page',
  }));
}

/** The most faithful attempt, if it is faithful enough. */
export function relearn(fields: readonly Field[], findings: readonly Finding[]): Attempt | undefined {
  const counts = ITEM_COUNTS.slice(0, fields.some(({ type }) => type === 'list') ? undefined : 1);
  const plans = [findings, ...(findings.length > 1 ? [findings.slice(0, 1)] : [])].flatMap((some) =>
    counts.map((count) => examplesOf(some, count)),
  );
  const attempts: Attempt[] = [];
  for (const examples of plans) {
    const first = attempt(fields, examples, findings);
    const corrected =
      first && first.score < 1 ? attempt(fields, withRejections(first, findings), findings) : undefined;
    attempts.push(...[first, corrected].filter((each) => each !== undefined));
    if (attempts.some(({ score }) => score === 1)) break;
  }
  return maxBy(
    attempts.filter(({ score }) => score >= MIN_FAITHFULNESS),
    ({ score }) => score,
  );
}

function attempt(
  old: readonly Field[],
  examples: Example[],
  findings: readonly Finding[],
): Attempt | undefined {
  try {
    const fields = withOldRules(old, learnFields(old, examples));
    const records = findings.map(({ page }) => extractIn(tokensOf(page), tokensOf(page).all, fields));
    const score = meanOf(findings, ({ found }, index) =>
      Math.min(1, ...found.map((each) => faithfulness(each, 0, records[index]))),
    );
    return { fields, examples, records, score };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Says "not a record" of what an attempt took too many. */
function withRejections({ examples, records }: Attempt, findings: readonly Finding[]): Example[] {
  return examples.map((example, index) => ({
    ...example,
    labelled: { ...example.labelled, rejected: strangersIn(findings[index].found, records[index]) },
  }));
}

/** A field that had no labels keeps the rules that it had. */
function withOldRules(old: readonly Field[], learned: readonly Field[]): Field[] {
  return learned.map((field, index) => {
    const was = old[index];
    if (field.type !== 'list') return field.rules.length > 0 ? field : was;
    return field.items.length > 0 && was.type === 'list'
      ? { ...field, fields: withOldRules(was.fields, field.fields) }
      : was;
  });
}
