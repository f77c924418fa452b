// What a wrapper's output and its pages are like while all is well. Texts are kept as hashes, so that a shared
// wrapper does not carry the data that it was taught on.
import * as v from 'valibot';
import { hashText } from '../../../hash.ts';
import { normalizeText } from '../../../page/text.ts';
import { isPrice, readAmount } from '../../../values/amounts.ts';

const size = v.pipe(v.number(), v.finite(), v.minValue(0));

/** Words between spaces, so that a list takes one line of the file. */
const words = v.optional(v.string(), '');

const FieldProfileSchema = v.object({
  /** The records seen, those that had the field, and the values or items that they had in all. */
  records: size,
  filled: size,
  count: size,
  /** The share of the values that differ from each other. */
  distinct: size,
  /** Kushmerick's features: a mean and a variance for each. */
  means: words,
  variances: words,
  /** DataProG's patterns for the start of a value. */
  patterns: v.optional(v.array(v.string()), []),
  /** The start of one value, for messages. */
  example: words,
  values: words,
  vocabulary: words,
  /** The template's words that introduce the value: a label, a heading or a column's header. */
  label: words,
  /** Of the elements around the value, innermost first. */
  tags: words,
  names: words,
  /** The JSON-LD paths and meta tags that said the same. */
  sources: v.optional(v.array(v.string()), []),
  /** The shares of values that are only a part of their text, that are hidden, and on which the rules agreed. */
  partial: size,
  hidden: size,
  agreement: size,
});

export const ProfileSchema = v.object({
  /** Samples of the page's kinds of element, and of its short texts outside the data. */
  markup: words,
  wording: words,
  /** What the site calls itself: the parts of its title. */
  site: words,
  /** The characters of text outside the data. */
  frameLength: size,
  /** By the key of a field's path. */
  fields: v.record(v.string(), FieldProfileSchema),
});

export type Profile = v.InferOutput<typeof ProfileSchema>;
export type FieldProfile = v.InferOutput<typeof FieldProfileSchema>;

export function listIn(written: string): string[] {
  return written.match(/\S+/g) ?? [];
}

export function digestOf(text: string): string {
  return (hashText(normalizeText(text)) >>> 0).toString(36);
}

/** A price is the same value however it is written: `$10.50` is `10,50 $`. So is a list, whatever separates its members. */
export function digestOfValue(text: string): string {
  const amount = readAmount(text.trim(), '.');
  return digestOf(isPrice(amount) ? `¤${amount?.value}` : text.replace(/[,;] | [/|·•] /g, ''));
}

/** The digests of a text's words; in a script without spaces, of its characters. */
export function vocabularyOf(text: string): string[] {
  return (text.match(/\p{Lo}|\p{L}{3,}/gu) ?? []).map((word) => digestOf(word).slice(-5));
}

/** With each field's one example reduced to its shape, such as `€99.99`. */
export function withoutExamples(profile: Profile): Profile {
  const masked = (text: string): string =>
    text
      .replace(/\p{Nd}/gu, '9')
      .replace(/\p{Lu}/gu, 'X')
      .replace(/[\p{Ll}\p{Lo}]/gu, 'x');
  return {
    ...profile,
    fields: Object.fromEntries(
      Object.entries(profile.fields).map(([key, field]) => [
        key,
        { ...field, example: masked(field.example) },
      ]),
    ),
  };
}
