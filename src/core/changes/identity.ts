// What makes two records the same. To drop a real row is worse than to keep a repeat, so nearly every value counts.

import { targetOf } from './addresses.ts';
import { hashText, mix } from '../hash.ts';
import type { Wrapper } from '../wrappers/wrapper.ts';
import { type ListedRecord, recordFields, soleList } from '../wrappers/records.ts';

/** These differ between two sights of one record. */
const RELATIVE_TIME = /(?<!\d)\d+ ?(?:s|m|h|sec(?:ond)?s?|min(?:ute)?s?|hours?|hrs?) ago\b/g;
const COUNTERS = 'views|comments|points|likes|votes|replies';
const COUNTED = new RegExp(String.raw`(?<![\d.,])[\d.,]+k? (?:${COUNTERS})\b`, 'gi');
const IDLE_FIELD = new RegExp(String.raw`^(?:#|no\.?|pos(?:ition)?|rank|${COUNTERS})$`, 'i');
const PLACE_IN_LIST = /[?&](?:pos|position|rank|sr|qid)=[^&]*/g;

/** 53 bits, so that a million rows are all but sure to have no two alike. */
export function hashWide(text: string): number {
  let second = text.length;
  for (let index = 0; index < text.length; index++) second = mix(second, text.charCodeAt(index));
  return (hashText(text) >>> 0) * 2 ** 21 + (second >>> 11);
}

/**
 * A number for each record, which it keeps when it slips onto another page. The second of two equal records on one
 * page gets a number of its own.
 */
export function hashRecords(wrapper: Wrapper, records: readonly ListedRecord[]): number[] {
  const all = recordFields(wrapper.fields).slice(0, soleList(wrapper.fields)?.fields.length);
  const telling = all.filter(({ name, type }) => type !== 'image' && !IDLE_FIELD.test(name));
  // Without a link of its own, a record may differ from another in nothing but its number.
  const fields = telling.some(({ type }) => type === 'link') ? telling : all;
  const counts = new Map<string, number>();
  return records.map(({ data }) => {
    const values = fields.map(({ name, type }) =>
      type === 'link' && typeof data[name] === 'string' ? placeOf(data[name]) : JSON.stringify(data[name]),
    );
    const identity =
      fields === telling
        ? values.join('\n').replace(RELATIVE_TIME, '').replace(COUNTED, '')
        : values.join('\n');
    counts.set(identity, (counts.get(identity) ?? 0) + 1);
    return hashWide(`${identity}\n${counts.get(identity)}`);
  });
}

/** A fragment may be all that tells two comments apart. */
function placeOf(link: string): string {
  return targetOf(link).replace(PLACE_IN_LIST, '') + (/#.*/s.exec(link)?.[0] ?? '');
}

/** The key by which a record is known from one run to the next. */
export function identifyRecord({ link, title }: { link: string | undefined; title: string }): string {
  return link ?? title;
}
