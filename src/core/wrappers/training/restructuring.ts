// Changes to a Teaching's catalog, with its labels carried along.
import { InputError } from '../../errors.ts';
import { type FieldPath, keyOfPath, leavesOf, nodeAt } from '../model/catalog.ts';
import { entry, type Labelled } from '../model/labels.ts';
import { parseRule } from '../rules/notation.ts';
import { WHOLE } from '../model/rule.ts';
import type { Field } from '../model/wrapper.ts';
import { placeOf } from './labelling.ts';
import type { TrainingSet } from './training-set.ts';

/** Changes the fields beside a path's last one, and every labelled record that they belong to. */
function changeLevel(
  teaching: TrainingSet,
  path: FieldPath,
  fieldsOf: (fields: Field[]) => Field[],
  recordOf = (record: Labelled): Labelled => record,
): TrainingSet {
  const inFields = (fields: Field[], [list, ...rest]: FieldPath): Field[] =>
    list === undefined
      ? fieldsOf(fields)
      : fields
          .map((field) =>
            field.name === list && field.type === 'list'
              ? { ...field, fields: inFields(field.fields, rest) }
              : field,
          )
          .filter((field) => field.type !== 'list' || field.fields.length > 0);
  const inRecord = (record: Labelled, [list, ...rest]: FieldPath): Labelled => {
    const items = list === undefined ? undefined : entry(record.lists, list);
    return list === undefined
      ? recordOf(record)
      : items
        ? { ...record, lists: { ...record.lists, [list]: items.map((item) => inRecord(item, rest)) } }
        : record;
  };
  const lists = path.slice(0, -1);
  return {
    ...teaching,
    fields: inFields(teaching.fields, lists),
    lessons: teaching.lessons.map((lesson) => ({ ...lesson, labelled: inRecord(lesson.labelled, lists) })),
  };
}

/** With no new name, the entry is dropped. */
function renameEntry(record: Labelled, name: string, newName: string | undefined): Labelled {
  const renamed = <Value>(entries: Record<string, Value> = {}): Record<string, Value> =>
    Object.fromEntries(
      Object.entries(entries).flatMap(([key, value]) =>
        key !== name ? [[key, value]] : newName ? [[newName, value]] : [],
      ),
    );
  return {
    ...record,
    values: renamed(record.values),
    lists: renamed(record.lists),
    rejected: renamed(record.rejected),
    suggested: renamed(record.suggested),
  };
}

function siblingsOf({ fields }: TrainingSet, path: FieldPath): Field[] {
  const parent = nodeAt(fields, path.slice(0, -1));
  return path.length === 1 ? fields : parent?.type === 'list' ? parent.fields : [];
}

/** A name that none of the fields in some lists has: `Price`, else `Price 2`. */
export function freeName(teaching: TrainingSet, lists: FieldPath, wanted: string): string {
  const taken = new Set(siblingsOf(teaching, [...lists, '']).map(({ name }) => name));
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted} ${number}`;
  return name;
}

/** What the keys of a field, and of all the fields within it, begin with. */
function prefixOf(path: FieldPath): string {
  return keyOfPath(path).slice(0, -1);
}

function moveKeys(keys: readonly string[], from: FieldPath, to: FieldPath): string[] {
  const before = prefixOf(from);
  return keys.map((key) => (key.startsWith(before) ? prefixOf(to) + key.slice(before.length) : key));
}

export function renameField(teaching: TrainingSet, path: FieldPath, newName: string): TrainingSet {
  const name = path[path.length - 1];
  if (siblingsOf(teaching, path).some((field) => field.name === newName))
    throw new InputError(`There is a field "${newName}" already.`);
  const renamed = changeLevel(
    teaching,
    path,
    (fields) => fields.map((field) => (field.name === name ? { ...field, name: newName } : field)),
    (record) => renameEntry(record, name, newName),
  );
  return { ...renamed, manual: moveKeys(teaching.manual, path, [...path.slice(0, -1), newName]) };
}

export function removeField(teaching: TrainingSet, path: FieldPath): TrainingSet {
  const name = path[path.length - 1];
  const left = changeLevel(
    teaching,
    path,
    (fields) => fields.filter((field) => field.name !== name),
    (record) => renameEntry(record, name, undefined),
  );
  const manual = left.manual.filter((key) => !key.startsWith(prefixOf(path)));
  return { ...left, manual, lessons: leavesOf(left.fields).length > 0 ? left.lessons : [] };
}

export function changeField(
  teaching: TrainingSet,
  path: FieldPath,
  change: (field: Field) => Field,
): TrainingSet {
  return changeLevel(teaching, path, (fields) =>
    fields.map((field) => (field.name === path[path.length - 1] ? change(field) : field)),
  );
}

export function setMany(teaching: TrainingSet, path: FieldPath, many: boolean): TrainingSet {
  return changeField(teaching, path, (field) =>
    field.type === 'list' ? field : { ...field, many, items: [] },
  );
}

/** Makes a list with an item for each of a field's labels. With `adopted`, each takes that list's items after it. */
export function nestField(
  teaching: TrainingSet,
  path: FieldPath,
  listName: string,
  adopted?: string,
): TrainingSet {
  const name = path[path.length - 1];
  const nestFields = (fields: Field[]): Field[] => {
    const moved = fields
      .filter((field) => field.name === name || field.name === adopted)
      .map((field) => (field.type === 'list' ? field : { ...field, many: false }));
    return fields.flatMap((field): Field[] =>
      field.name === name
        ? [{ name: listName, type: 'list', items: [], fields: moved }]
        : field.name === adopted
          ? []
          : [field],
    );
  };
  const nestRecord = (record: Labelled): Labelled => {
    const labels = entry(record.values, name) ?? [];
    const inner = adopted === undefined ? [] : (entry(record.lists, adopted) ?? []);
    const ownerOf = (item: Labelled): number =>
      labels.findLastIndex(({ at }) => (at?.start ?? 0) <= (placeOf(item)?.start ?? 0));
    const items = labels.map((label, index): Labelled => {
      // Of the items after the last labelled heading, only the first is sure to be under it.
      const own = inner.filter((item) => ownerOf(item) === index).slice(0, 1);
      return {
        values: { [name]: [label] },
        lists: adopted !== undefined && own.length > 0 ? { [adopted]: own } : {},
      };
    });
    const rest = renameEntry(renameEntry(record, name, undefined), adopted ?? name, undefined);
    return entry(record.values, name) ? { ...rest, lists: { ...rest.lists, [listName]: items } } : rest;
  };
  const above = path.slice(0, -1);
  const manual = [name, ...(adopted === undefined ? [] : [adopted])].reduce(
    (keys, moved) => moveKeys(keys, [...above, moved], [...above, listName, moved]),
    teaching.manual,
  );
  return { ...changeLevel(teaching, path, nestFields, nestRecord), manual };
}

/** One rule to a line. For a list or a field of many values, they are the rules that find its items. */
function withWrittenRules(field: Field, text: string): Field {
  const rules = text
    .split('\n')
    .filter((line) => line.trim())
    .map(parseRule);
  if (rules.length === 0) throw new InputError('The rule is empty.');
  if (field.type === 'list') return { ...field, items: rules };
  if (field.many)
    return { ...field, items: rules, rules: field.rules.length > 0 ? field.rules : [[[WHOLE]]] };
  return { ...field, rules, backward: undefined };
}

/** With no text, the field goes back to being learned. */
export function writeRules(teaching: TrainingSet, path: FieldPath, text: string | undefined): TrainingSet {
  const others = teaching.manual.filter((key) => key !== keyOfPath(path));
  if (text === undefined) return { ...teaching, manual: others };
  return {
    ...changeField(teaching, path, (field) => withWrittenRules(field, text)),
    manual: [...others, keyOfPath(path)],
  };
}

/** A field with no rule yet, for one to be written. */
export function addField(
  teaching: TrainingSet,
  lists: FieldPath,
  name: string,
  isList: boolean,
): TrainingSet {
  const value: Field = {
    name: isList ? 'value' : name,
    type: 'text',
    many: false,
    items: [],
    rules: [],
    placeholders: [],
  };
  return changeLevel(teaching, [...lists, name], (fields) => [
    ...fields,
    isList ? { name, type: 'list', items: [], fields: [value] } : value,
  ]);
}
