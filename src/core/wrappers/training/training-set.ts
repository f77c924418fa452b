// A training set is a wrapper's fields together with the labels that they were learned from. The Train view edits it.
import * as v from 'valibot';
import type { Page } from '../../page/page.ts';
import { keyOfPath, type FieldPath } from '../model/catalog.ts';
import type { Labelled } from '../model/labels.ts';
import { learnFields } from '../learning/stalker.ts';
import type { Field } from '../model/wrapper.ts';

export interface LabelledPage {
  /** This is the key under which the page is stored. */
  page: string;
  url: string;
  title: string;
  labelled: Labelled;
}

export interface TrainingSet {
  fields: Field[];
  /** These are the keys of the fields whose rules were written by hand, which learning leaves alone. */
  manual: string[];
  lessons: LabelledPage[];
}

export const EMPTY_TRAINING_SET: TrainingSet = { fields: [], manual: [], lessons: [] };

const index = v.pipe(v.number(), v.integer(), v.minValue(0));

export const ExtentSchema = v.object({
  start: index,
  end: index,
  from: v.optional(index),
  to: v.optional(index),
});

const ExtentsSchema = v.optional(v.record(v.string(), v.array(ExtentSchema)));

const LabelledSchema: v.GenericSchema<unknown, Labelled> = v.object({
  at: v.optional(ExtentSchema),
  values: v.record(
    v.string(),
    v.array(v.object({ text: v.optional(v.string()), at: v.optional(ExtentSchema) })),
  ),
  lists: v.record(v.string(), v.array(v.lazy(() => LabelledSchema))),
  rejected: ExtentsSchema,
  suggested: ExtentsSchema,
});

export const LabelledPageSchema = v.object({
  page: v.string(),
  url: v.string(),
  title: v.string(),
  labelled: LabelledSchema,
});

/** A field with no labels, as in an imported wrapper, keeps the rules that it has. */
export function relearn({ fields, manual, lessons }: TrainingSet, pageOf: (key: string) => Page): Field[] {
  const examples = lessons.map(({ page, title, labelled }) => ({
    page: pageOf(page),
    labelled,
    name: `"${title}"`,
  }));
  const merge = (old: readonly Field[], learned: readonly Field[], above: FieldPath): Field[] =>
    old.map((field, at) => {
      const [fresh, path] = [learned[at], [...above, field.name]];
      const hasRules = (fresh.type === 'list' ? fresh.items : fresh.rules).length > 0;
      const chosen = hasRules && !manual.includes(keyOfPath(path)) ? fresh : field;
      return chosen.type === 'list' && field.type === 'list' && fresh.type === 'list'
        ? { ...chosen, fields: merge(field.fields, fresh.fields, path) }
        : chosen;
    });
  return merge(fields, learnFields(fields, examples), []);
}
