// Changes the catalog of a training set, and carries its labels along.
import { InputError } from '../../errors.ts';
import { type FieldPath, keyOfPath, listValueNodes, nodeAt } from '../model/catalog.ts';
import { getOwn, type Labelled } from '../model/labels.ts';
import { parseRule } from '../rules/notation.ts';
import { WHOLE } from '../model/rule.ts';
import type { Field } from '../model/wrapper.ts';
import { locateItem } from './labelling.ts';
import type { TrainingSet } from './training-set.ts';

/** Changes the fields beside a path's last one, and every labelled record that they belong to. */
function changeLevel(
  trainingSet: TrainingSet,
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
    const items = list === undefined ? undefined : getOwn(record.lists, list);
    return list === undefined
      ? recordOf(record)
      : items
        ? { ...record, lists: { ...record.lists, [list]: items.map((item) => inRecord(item, rest)) } }
        : record;
  };
  const lists = path.slice(0, -1);
  return {
    ...trainingSet,
    fields: inFields(trainingSet.fields, lists),
    lessons: trainingSet.lessons.map((labelledPage) => ({
      ...labelledPage,
      labelled: inRecord(labelledPage.labelled, lists),
    })),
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

/** Returns a name that none of the fields in some lists has: `Price`, else `Price 2`. */
export function findFreeName(trainingSet: TrainingSet, lists: FieldPath, wanted: string): string {
  const taken = new Set(siblingsOf(trainingSet, [...lists, '']).map(({ name }) => name));
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted} ${number}`;
  return name;
}

/** Returns what the keys of a field, and of all the fields within it, begin with. */
function prefixOf(path: FieldPath): string {
  return keyOfPath(path).slice(0, -1);
}

function moveKeys(keys: readonly string[], from: FieldPath, to: FieldPath): string[] {
  const before = prefixOf(from);
  return keys.map((key) => (key.startsWith(before) ? prefixOf(to) + key.slice(before.length) : key));
}

export function renameField(trainingSet: TrainingSet, path: FieldPath, newName: string): TrainingSet {
  const name = path[path.length - 1];
  if (siblingsOf(trainingSet, path).some((field) => field.name === newName))
    throw new InputError(`There is a field "${newName}" already.`);
  const renamed = changeLevel(
    trainingSet,
    path,
    (fields) => fields.map((field) => (field.name === name ? { ...field, name: newName } : field)),
    (record) => renameEntry(record, name, newName),
  );
  return { ...renamed, manual: moveKeys(trainingSet.manual, path, [...path.slice(0, -1), newName]) };
}

export function removeField(trainingSet: TrainingSet, path: FieldPath): TrainingSet {
  const name = path[path.length - 1];
  const left = changeLevel(
    trainingSet,
    path,
    (fields) => fields.filter((field) => field.name !== name),
    (record) => renameEntry(record, name, undefined),
  );
  const manual = left.manual.filter((key) => !key.startsWith(prefixOf(path)));
  return { ...left, manual, lessons: listValueNodes(left.fields).length > 0 ? left.lessons : [] };
}

export function changeField(
  trainingSet: TrainingSet,
  path: FieldPath,
  change: (field: Field) => Field,
): TrainingSet {
  return changeLevel(trainingSet, path, (fields) =>
    fields.map((field) => (field.name === path[path.length - 1] ? change(field) : field)),
  );
}

export function setMany(trainingSet: TrainingSet, path: FieldPath, many: boolean): TrainingSet {
  return changeField(trainingSet, path, (field) =>
    field.type === 'list' ? field : { ...field, many, items: [] },
  );
}

/** Makes a list with an item for each of a field's labels. With `adopted`, each takes that list's items after it. */
export function nestField(
  trainingSet: TrainingSet,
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
    const labels = getOwn(record.values, name) ?? [];
    const inner = adopted === undefined ? [] : (getOwn(record.lists, adopted) ?? []);
    const ownerOf = (item: Labelled): number =>
      labels.findLastIndex(({ at }) => (at?.start ?? 0) <= (locateItem(item)?.start ?? 0));
    const items = labels.map((label, index): Labelled => {
      // Of the items after the last labelled heading, only the first is sure to be under it.
      const own = inner.filter((item) => ownerOf(item) === index).slice(0, 1);
      return {
        values: { [name]: [label] },
        lists: adopted !== undefined && own.length > 0 ? { [adopted]: own } : {},
      };
    });
    const rest = renameEntry(renameEntry(record, name, undefined), adopted ?? name, undefined);
    return getOwn(record.values, name) ? { ...rest, lists: { ...rest.lists, [listName]: items } } : rest;
  };
  const above = path.slice(0, -1);
  const manual = [name, ...(adopted === undefined ? [] : [adopted])].reduce(
    (keys, moved) => moveKeys(keys, [...above, moved], [...above, listName, moved]),
    trainingSet.manual,
  );
  return { ...changeLevel(trainingSet, path, nestFields, nestRecord), manual };
}

/** The text has one rule on each line. For a list or a field of many values, they are the rules that find its items. */
function applyWrittenRules(field: Field, text: string): Field {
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
export function writeRules(trainingSet: TrainingSet, path: FieldPath, text: string | undefined): TrainingSet {
  const others = trainingSet.manual.filter((key) => key !== keyOfPath(path));
  if (text === undefined) return { ...trainingSet, manual: others };
  return {
    ...changeField(trainingSet, path, (field) => applyWrittenRules(field, text)),
    manual: [...others, keyOfPath(path)],
  };
}

/** Adds a field with no rule yet, so that one can be written. */
export function addField(
  trainingSet: TrainingSet,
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
  return changeLevel(trainingSet, [...lists, name], (fields) => [
    ...fields,
    isList ? { name, type: 'list', items: [], fields: [value] } : value,
  ]);
}
