// The records of one page of a listing, and what makes two of them the same.

import { targetOf } from '../changes/addresses.ts';
import { hashText, mix } from '../hash.ts';
import type { Page, PageNode, Span } from '../page/page.ts';
import { type Data, uniqueNames } from '../tables/table.ts';
import { applyWrapper } from '../wrappers/extract.ts';
import { dataOf, hasValues } from '../wrappers/extracted.ts';
import { tokensOf } from '../wrappers/tokens.ts';
import type { Field, ListField, Wrapper } from '../wrappers/wrapper.ts';

export interface Found {
  data: Data;
  at: Span;
}

/** "3 minutes ago" differs between two sights of one record. */
const RELATIVE_TIME = /\d+ ?(?:s|m|h|sec(?:ond)?s?|min(?:ute)?s?|hours?|hrs?) ago\b/g;

function soleList(fields: readonly Field[]): ListField | undefined {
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

export function recordsOn(wrapper: Wrapper, page: Page, extracted = applyWrapper(wrapper, page)): Found[] {
  const list = soleList(wrapper.fields);
  if (!list)
    return hasValues(extracted)
      ? [{ data: dataOf(extracted, wrapper.fields), at: { start: 0, end: 0 } }]
      : [];
  const others = wrapper.fields.filter((field) => field !== list);
  const [shared, names] = [dataOf(extracted, others), recordFields(wrapper.fields).map(({ name }) => name)];
  const items = extracted.lists.get(list.name) ?? [];
  // A row with nothing but an image, among rows that say something, is a spacer.
  const telling = items.filter(({ values }) =>
    list.fields.some(({ name, type }) => type !== 'image' && values.get(name)?.length !== 0),
  );
  return (telling.length * 3 >= items.length ? telling : items).map((item) => {
    const own = dataOf(item, list.fields);
    const values = [...list.fields.map(({ name }) => own[name]), ...others.map(({ name }) => shared[name])];
    return {
      data: Object.fromEntries(names.map((name, index) => [name, values[index]])),
      at: tokensOf(page).extentOf(item.range),
    };
  });
}

/** A list that recycles its nodes moves them about, so their order in the document says nothing. */
export function inDrawnOrder(page: Page, records: readonly Found[]): readonly Found[] {
  const around = ({ at }: Found): PageNode[] => [
    page.nodes[at.start],
    page.nodes[page.nodes[at.start].parent] ?? page.nodes[0],
  ];
  const topOf = (record: Found): number => around(record).find(({ box }) => box)?.box?.y ?? Number.NaN;
  const isPlaced = (record: Found): boolean =>
    around(record).some(({ attributes }) => /translate|(?<!-)top:/.test(attributes.style ?? ''));
  return records.every((record) => isPlaced(record) && !Number.isNaN(topOf(record)))
    ? records.toSorted((a, b) => topOf(a) - topOf(b))
    : records;
}

/** 53 bits, so that a million rows are all but sure to have no two alike. */
export function markOfText(text: string): number {
  let second = text.length;
  for (let index = 0; index < text.length; index++) second = mix(second, text.charCodeAt(index));
  return (hashText(text) >>> 0) * 2 ** 21 + (second >>> 11);
}

/**
 * A number for each record, which it keeps when it slips onto another page. The second of two equal records on one
 * page gets a number of its own.
 */
export function marksOf(wrapper: Wrapper, key: string | undefined, records: readonly Found[]): number[] {
  const all = recordFields(wrapper.fields).slice(0, soleList(wrapper.fields)?.fields.length);
  const isRank = ({ name }: Field): boolean =>
    name === 'Rank' || /^(?:#|no\.?|pos(?:ition)?|rank)$/i.test(name);
  const telling = all.filter((field) => field.type !== 'image' && !isRank(field));
  const fields = telling.length > 0 ? telling : all;
  const title = fields.find(({ type }) => type === 'text');
  const counts = new Map<string, number>();
  return records.map(({ data }) => {
    const identity = fields
      .filter((field) => key === undefined || !data[key] || field.name === key || field === title)
      .map(({ name, type }) =>
        type === 'link' && typeof data[name] === 'string' ? placeOf(data[name]) : JSON.stringify(data[name]),
      )
      .join('\n')
      .replace(RELATIVE_TIME, '');
    counts.set(identity, (counts.get(identity) ?? 0) + 1);
    return markOfText(`${identity}\n${counts.get(identity)}`);
  });
}

/** A fragment may be all that tells two comments apart. */
function placeOf(link: string): string {
  return targetOf(link) + (/#.*/s.exec(link)?.[0] ?? '');
}
