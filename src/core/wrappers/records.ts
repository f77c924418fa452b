// Extracts the records of one page of a listing.

import type { Page, PageNode, Span } from '../page/page.ts';
import { type Data, uniqueNames } from '../tables/table.ts';
import { applyWrapper } from './rules/extract.ts';
import { dataOf, hasValues } from './model/extracted.ts';
import { tokensOf } from './model/tokens.ts';
import type { Field, ListField, Wrapper } from './model/wrapper.ts';

export interface ListedRecord {
  data: Data;
  at: Span;
}

export function soleList(fields: readonly Field[]): ListField | undefined {
  const lists = fields.filter((field) => field.type === 'list');
  return lists.length === 1 ? lists[0] : undefined;
}

/** A page with one list gives that list's items, each with the page's own values. Any other is one record. */
export function recordFields(fields: readonly Field[]): Field[] {
  const list = soleList(fields);
  if (!list) return [...fields];
  const all = [...list.fields, ...fields.filter((field) => field !== list)];
  return uniqueNames(all.map(({ name }) => name)).map((name, index) => ({ ...all[index], name }));
}

export function extractRecords(
  wrapper: Wrapper,
  page: Page,
  extracted = applyWrapper(wrapper, page),
): ListedRecord[] {
  const list = soleList(wrapper.fields);
  if (!list)
    return hasValues(extracted)
      ? [{ data: dataOf(extracted, wrapper.fields), at: { start: 0, end: 0 } }]
      : [];
  const others = wrapper.fields.filter((field) => field !== list);
  const [shared, names] = [dataOf(extracted, others), recordFields(wrapper.fields).map(({ name }) => name)];
  const items = extracted.lists.get(list.name) ?? [];
  // A row with nothing but an image, among rows that say something, is a spacer.
  const withText = items.filter(({ values }) =>
    list.fields.some(({ name, type }) => type !== 'image' && values.get(name)?.length !== 0),
  );
  return (withText.length * 3 >= items.length ? withText : items).map((item) => {
    const own = dataOf(item, list.fields);
    const values = [...list.fields.map(({ name }) => own[name]), ...others.map(({ name }) => shared[name])];
    return {
      data: Object.fromEntries(names.map((name, index) => [name, values[index]])),
      at: tokensOf(page).extentOf(item.range),
    };
  });
}

/** A list that recycles its nodes moves them about, so their order in the document says nothing. */
export function sortByScreenPosition(page: Page, records: readonly ListedRecord[]): readonly ListedRecord[] {
  const around = ({ at }: ListedRecord): PageNode[] => [
    page.nodes[at.start],
    page.nodes[page.nodes[at.start].parent] ?? page.nodes[0],
  ];
  const topOf = (record: ListedRecord): number => around(record).find(({ box }) => box)?.box?.y ?? Number.NaN;
  const isPlaced = (record: ListedRecord): boolean =>
    around(record).some(({ attributes }) => /translate|(?<!-)top:/.test(attributes.style ?? ''));
  return records.every((record) => isPlaced(record) && !Number.isNaN(topOf(record)))
    ? records.toSorted((a, b) => topOf(a) - topOf(b))
    : records;
}
