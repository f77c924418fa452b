// The wrapper file: versioned, readable JSON. Reading one checks it and evaluates nothing.
import * as v from 'valibot';
import { InputError, messageOf } from '../errors.ts';
import { parseWithSchema, parseJson } from '../json.ts';
import { ProfileSchema } from './verification/profile/profile.ts';
import { CARRIED_TYPES } from '../page/attribute-values.ts';
import { headerOf, type StoredFormat, upgrade } from '../stored-format.ts';
import { MAX_NESTING } from './catalog.ts';
import type { Machine, Separator } from './classic/machine.ts';
import { parseLandmark, parseRule, printLandmark, printRule } from './rules/notation.ts';
import { type Rule, WHOLE } from './rules/rule.ts';
import type { Field, Wrapper } from './wrapper.ts';

export const WRAPPER_FORMAT: StoredFormat = { id: 'gleaner-wrapper', name: 'wrapper', upgrades: [] };

/** A string that is parsed, with the parser's complaint as the schema's. */
function written<Output>(parse: (text: string) => Output): v.GenericSchema<string, Output> {
  return v.pipe(
    v.string(),
    v.rawTransform(({ dataset, addIssue, NEVER }) => {
      try {
        return parse(dataset.value);
      } catch (error) {
        addIssue({ message: messageOf(error) });
        return NEVER;
      }
    }),
  );
}

const RuleSchema = written(parseRule);
const LandmarkSchema = v.optional(written(parseLandmark), '');

/** One rule needs no brackets. */
const RulesSchema = v.pipe(
  v.optional(v.unknown(), []),
  v.transform((given) => (Array.isArray(given) ? given : [given])),
  v.array(RuleSchema),
);

const FieldSchema: v.GenericSchema<unknown, Field> = v.pipe(
  v.strictObject({
    name: v.pipe(v.string(), v.nonEmpty('A field needs a name.')),
    type: v.optional(v.picklist(['text', ...CARRIED_TYPES, 'list'])),
    many: v.optional(v.boolean()),
    items: RulesSchema,
    rules: RulesSchema,
    backward: v.optional(RuleSchema),
    placeholders: v.optional(v.array(v.string()), []),
    fields: v.optional(v.lazy(() => FieldsSchema)),
  }),
  v.check(
    ({ type, fields }) => ((type ?? (fields ? 'list' : 'text')) === 'list') === Boolean(fields),
    'A list, and only a list, has "fields".',
  ),
  v.transform(({ name, type = 'text', many, items, rules, backward, placeholders, fields }): Field => {
    // Written by hand, a list has just one rule, under either key.
    const iterated = items.length > 0 ? items : rules;
    if (fields || type === 'list') return { name, type: 'list', items: iterated, fields: fields ?? [] };
    if (!(many ?? items.length > 0))
      return { name, type, many: false, items: [], rules, backward, placeholders };
    const inEach: Rule[] =
      items.length > 0 && rules.length > 0 ? rules : iterated.length > 0 ? [[[WHOLE]]] : [];
    return { name, type, many: true, items: iterated, rules: inEach, backward, placeholders };
  }),
);

const FieldsSchema = v.pipe(
  v.array(FieldSchema),
  v.nonEmpty('There are no fields.'),
  v.check(
    (fields) => new Set(fields.map(({ name }) => name)).size === fields.length,
    'Two fields have the same name.',
  ),
);

const SeparatorsSchema = v.array(
  v.pipe(
    v.strictObject({ left: LandmarkSchema, right: LandmarkSchema }),
    v.check(({ left, right }) => left.length + right.length > 0, 'A separator is empty.'),
  ),
);

const MachineSchema = v.strictObject({
  list: v.array(v.string()),
  head: LandmarkSchema,
  tail: LandmarkSchema,
  passes: v.array(
    v.array(
      v.strictObject({
        from: v.string(),
        to: v.string(),
        isFirst: v.boolean(),
        starts: SeparatorsSchema,
        ends: SeparatorsSchema,
      }),
    ),
  ),
});

const FileSchema = v.object({
  name: v.optional(v.string(), 'Wrapper'),
  pattern: v.optional(v.string(), '*'),
  fields: FieldsSchema,
  machines: v.optional(v.array(MachineSchema)),
  profile: v.optional(ProfileSchema),
});

/** Reads a wrapper from the text or bytes of its file. */
export function readWrapper(content: string | Uint8Array): Wrapper {
  return wrapperFromJson(parseJson(content));
}

export function wrapperFromJson(json: unknown): Wrapper {
  const wrapper = parseWithSchema(FileSchema, upgrade(WRAPPER_FORMAT, json));
  if (depthOf(wrapper.fields) > MAX_NESTING)
    throw new InputError(`Lists may be nested at most ${MAX_NESTING} deep.`);
  return wrapper;
}

/** Fields alone, of which a draft may have none. They are stored as a wrapper, so that they are upgraded as one. */
export function fieldsFromJson(json: unknown): Field[] {
  return parseWithSchema(v.array(FieldSchema), upgrade(WRAPPER_FORMAT, json).fields);
}

export function fieldsToJson(fields: readonly Field[]): object {
  return { ...headerOf(WRAPPER_FORMAT), fields: fields.map(fieldToJson) };
}

function depthOf(fields: readonly Field[]): number {
  return Math.max(0, ...fields.map((field) => (field.type === 'list' ? 1 + depthOf(field.fields) : 0)));
}

/** The text of a wrapper's file. */
export function writeWrapper(wrapper: Wrapper): string {
  return `${JSON.stringify(wrapperToJson(wrapper), undefined, 2)}\n`;
}

export function wrapperToJson({
  name,
  pattern,
  fields,
  machines,
  profile,
}: Wrapper): Record<string, unknown> {
  return {
    ...headerOf(WRAPPER_FORMAT),
    name,
    pattern,
    fields: fields.map(fieldToJson),
    machines: machines?.map(machineToJson),
    profile,
  };
}

function fieldToJson(field: Field): object {
  const printed = (rules: readonly Rule[]): string[] | undefined =>
    rules.length > 0 ? rules.map(printRule) : undefined;
  const { name, type } = field;
  if (field.type === 'list')
    return { name, type, items: printed(field.items), fields: field.fields.map(fieldToJson) };
  return {
    name,
    type,
    many: field.many || undefined,
    items: printed(field.items),
    rules: printed(field.rules),
    backward: field.backward && printRule(field.backward),
    placeholders: field.placeholders.length > 0 ? field.placeholders : undefined,
  };
}

function machineToJson({ list, head, tail, passes }: Machine): object {
  const printed = ({ left, right }: Separator): object => ({
    left: printLandmark(left),
    right: printLandmark(right),
  });
  return {
    list,
    head: printLandmark(head),
    tail: printLandmark(tail),
    passes: passes.map((edges) =>
      edges.map((edge) => ({ ...edge, starts: edge.starts.map(printed), ends: edge.ends.map(printed) })),
    ),
  };
}
