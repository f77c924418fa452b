// What the user can say about a page. Each function returns a new Teaching, which makes undo a matter of keeping the old.
import type { Extent, Page } from '../../page/page.ts';
import { nodeAt, type FieldPath } from '../model/catalog.ts';
import { entry, type Label, type Labelled } from '../model/labels.ts';
import type { ValueType } from '../model/values.ts';
import type { Field } from '../model/wrapper.ts';
import { isWithin } from './addressing.ts';
import type { Address } from './preview.ts';
import type { Lesson, TrainingSet } from './training-set.ts';

/** The page that is being labelled. */
export type Source = Omit<Lesson, 'labelled'> & { suggested?: Labelled['suggested'] };

export interface Statement {
  address: Address;
  field: string;
  /** For a field that is new. */
  type?: ValueType;
  /** Without one, the field is absent here. */
  label?: Label;
}

export function state(
  teaching: TrainingSet,
  source: Source,
  { address, field, type = 'text', label }: Statement,
): TrainingSet {
  const path = [...address.map(({ list }) => list), field];
  const fields = withField(teaching.fields, path, type);
  const node = nodeAt(fields, path);
  const isMany = node !== undefined && node.type !== 'list' && node.many;
  return changeRecord({ ...teaching, fields }, source, address, label?.at, (record) => {
    const others =
      isMany && label
        ? (entry(record.values, field) ?? []).filter(
            ({ at }) => !at || !label.at || !(isWithin(at, label.at) || isWithin(label.at, at)),
          )
        : [];
    return {
      ...record,
      values: { ...record.values, [field]: inOrder([...others, ...(label ? [label] : [])], ({ at }) => at) },
    };
  });
}

/** The last item of an address is not a record, and loses whatever was said of it. */
export function reject(teaching: TrainingSet, source: Source, address: Address): TrainingSet {
  const { list, at } = address[address.length - 1];
  if (!at) return teaching;
  return changeRecord(teaching, source, address.slice(0, -1), undefined, (record) => ({
    ...record,
    lists: {
      ...record.lists,
      [list]: (entry(record.lists, list) ?? []).filter((item) => !isItemAt(item, at)),
    },
    rejected: { ...record.rejected, [list]: [...(entry(record.rejected, list) ?? []), at] },
  }));
}

function changeRecord(
  teaching: TrainingSet,
  { suggested, ...source }: Source,
  address: Address,
  place: Extent | undefined,
  change: (record: Labelled) => Labelled,
): TrainingSet {
  const descend = (record: Labelled, [step, ...rest]: Address): Labelled => {
    if (!step) return change(record);
    const items = entry(record.lists, step.list) ?? [];
    const old = items.find((item) => step.at && isItemAt(item, step.at));
    // A label beside its item shows that the record is larger than the item was thought to be.
    const at = step.at && (!place || isWithin(place, step.at)) ? step.at : undefined;
    const item = descend(
      { values: {}, lists: {}, ...old, at: at ?? (old || rest.length > 0 ? old?.at : step.at) },
      rest,
    );
    const rejected = (entry(record.rejected, step.list) ?? []).filter(
      (each) => !place || !isWithin(place, each),
    );
    return {
      ...record,
      lists: {
        ...record.lists,
        [step.list]: inOrder([...items.filter((each) => each !== old), item], placeOf),
      },
      rejected: entry(record.rejected, step.list)
        ? { ...record.rejected, [step.list]: rejected }
        : record.rejected,
    };
  };
  const old = teaching.lessons.find(({ page }) => page === source.page);
  const lesson = {
    ...source,
    labelled: descend(old?.labelled ?? { values: {}, lists: {}, suggested }, address),
  };
  return {
    ...teaching,
    lessons: old
      ? teaching.lessons.map((each) => (each === old ? lesson : each))
      : [...teaching.lessons, lesson],
  };
}

function withField(fields: readonly Field[], [name, ...rest]: FieldPath, type: ValueType): Field[] {
  const old = fields.find((field) => field.name === name);
  const made: Field =
    rest.length === 0
      ? (old ?? { name, type, many: false, items: [], rules: [], placeholders: [] })
      : {
          name,
          type: 'list',
          items: old?.items ?? [],
          fields: withField(old?.type === 'list' ? old.fields : [], rest, type),
        };
  return old ? fields.map((field) => (field === old ? made : field)) : [...fields, made];
}

/** Where an item is, or else where its first label is. */
export function placeOf(item: Labelled): Extent | undefined {
  const inner = Object.values(item.lists).flatMap((items) => (items ?? []).map(placeOf));
  return (
    item.at ??
    [...Object.values(item.values).flatMap((labels) => (labels ?? []).map(({ at }) => at)), ...inner].find(
      (at) => at !== undefined,
    )
  );
}

/** Whether every place that some labels name exists on a page. */
export function fitsPage(
  { at, values, lists, rejected = {}, suggested = {} }: Labelled,
  page: Page,
): boolean {
  const places = [
    at,
    ...Object.values(values).flatMap((labels) => (labels ?? []).map((label) => label.at)),
    ...Object.values(rejected).flat(),
    ...Object.values(suggested).flat(),
  ];
  const isOnPage = places.every(
    (place) => !place || (place.start < place.end && place.end <= page.nodes.length),
  );
  return (
    isOnPage && Object.values(lists).every((items) => (items ?? []).every((item) => fitsPage(item, page)))
  );
}

function isItemAt(item: Labelled, at: Extent): boolean {
  const place = placeOf(item);
  return place !== undefined && (isWithin(place, at) || isWithin(at, place));
}

function inOrder<Item>(items: readonly Item[], extentOf: (item: Item) => Extent | undefined): Item[] {
  return items.toSorted(
    (a, b) =>
      (extentOf(a)?.start ?? 0) - (extentOf(b)?.start ?? 0) ||
      (extentOf(a)?.from ?? 0) - (extentOf(b)?.from ?? 0),
  );
}
