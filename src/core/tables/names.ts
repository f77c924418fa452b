// Gives each field a kind and a name that a person would have chosen.
import { mostCommon, maxBy, meanOf, getOrCompute, shareOf, sampleEvenly } from '../iterables.ts';
import type { Page } from '../page/page.ts';
import { wordSet } from '../page/tags.ts';
import { capitalise, shorten } from '../page/text.ts';
import { isTimeOfDay, looksLikeDate } from '../values/dates.ts';
import { findDeclaredName } from './declared-names.ts';
import type { TableField } from './fields.ts';
import { isPrice, looksLikePrice, readAmount } from '../values/amounts.ts';
import type { ColumnKind } from './table.ts';

/** A column is of a kind if this share of its values are; the rest are things like "Free" and "n/a". */
const KIND_SHARE = 0.7;
const SAMPLE_SIZE = 50;
const MAX_NAME_LENGTH = 60;

/** Values longer than this on average are descriptions. */
const DESCRIPTION_LENGTH = 70;

/** Only words from this list pass from a class name into a column's, so a generated hash never does. */
const FIELD_WORDS = wordSet(`
  address age agency amount area artist author authors availability badge bathrooms baths bedrooms beds brand
  capital caption category channel city code colour color comment comments company condition country court
  deadline delivery department description developer director discount distance docket domain duration email
  employer excerpt format genre height isbn language level likes location manufacturer message model name
  neighborhood note organization owner phone place points population position price publisher quantity quote rank
  rating reference region replies reviews role rooms salary score section seller shipping size sku snippet source
  stars status stock street subject subtitle summary tag tags team telephone time title topic type unit user username
  vendor venue version views votes weight year date`);

/** These also describe looks and layout, so they count only as a whole class name or a BEM element. */
const STYLE_WORDS = wordSet('area color colour height level position section size source type unit weight');

const QUALIFIERS = wordSet('old original regular sale list start end was');

/** Whole class names that are too short or too common to count as part of a longer one. */
const SHORT_NAMES = new Map(
  Object.entries({ addr: 'Address', desc: 'Description', qty: 'Quantity', sale: 'Sale', tel: 'Phone' }),
);

const kinds = new WeakMap<readonly string[], ColumnKind>();

export function detectColumnKind({ type, cells }: Pick<TableField, 'type' | 'cells'>): ColumnKind {
  return type === 'text' ? getOrCompute(kinds, cells, () => kindOfTexts(cells)) : type;
}

function kindOfTexts(cells: readonly string[]): ColumnKind {
  const values = sampleEvenly(cells.filter(Boolean), SAMPLE_SIZE);
  if (mostly(values, (value) => readAmount(value, '.') !== undefined))
    return mostly(values, (value) => isPrice(readAmount(value, '.'))) ? 'price' : 'number';
  return mostly(values, looksLikeDate) ? 'date' : 'text';
}

/** Stops as soon as the answer is certain, which for most columns is after a few values. */
function mostly(values: readonly string[], test: (value: string) => boolean): boolean {
  let [passed, failed] = [0, 0];
  for (const value of values) {
    if (test(value)) passed++;
    else failed++;
    if (passed >= KIND_SHARE * values.length) return true;
    if (values.length - failed < KIND_SHARE * values.length) break;
  }
  return false;
}

/** Returns the field that says what each record is: one in a heading or a link, well filled, and early. */
export function findTitle(fields: readonly TableField[]): TableField | undefined {
  const texts = fields.filter((field) => !field.caption && detectColumnKind(field) === 'text');
  const worth = (field: TableField): number => {
    const values = sampleEvenly(field.cells, SAMPLE_SIZE);
    const distinct = new Set(values.filter(Boolean)).size / values.length;
    const length = meanOf(values, (value) => value.length);
    const marks = [/^h\d|[.-_]title|[.-_]headline/i, /^(?:a|dt|b|strong)\b/].filter((mark) =>
      field.path.some((kind) => mark.test(kind)),
    );
    const isPerson = /^(?:Author|User)/.test(findNameInClasses(field) ?? '');
    return marks.length === 0 || isPerson || length > 3 * DESCRIPTION_LENGTH
      ? 0
      : (distinct * marks.length * Math.min(1, length / 20)) / (1 + texts.indexOf(field) / 4);
  };
  const title = maxBy(texts, worth);
  return title && worth(title) > 0.1 ? title : undefined;
}

/** `others` are the table's other fields, since a link takes its name from the text that it is on. */
export function chooseColumnName(
  page: Page,
  field: TableField,
  title: TableField | undefined,
  others: readonly TableField[],
): string {
  if (field.type === 'text') return nameOfText(page, field, title);
  const text = others.find(
    (other) =>
      other.type === 'text' && (field.header ? other.header === field.header : other.path === field.path),
  );
  if (field.header) return shorten(text ? `${field.header} ${field.type}` : field.header, MAX_NAME_LENGTH);
  const owner = text && text !== title && field.type === 'link' ? nameOfText(page, text, title) : 'Text';
  return owner === 'Text' ? capitalise(field.type) : `${owner} link`;
}

function nameOfText(page: Page, field: TableField, title: TableField | undefined): string {
  const given = field.header || capitalise(field.caption);
  if (given) return shorten(given, MAX_NAME_LENGTH);
  const declared = findDeclaredName(page, field);
  if (declared && (field !== title || declared === 'Name')) return shorten(declared, MAX_NAME_LENGTH);
  const word = findNameInClasses(field);
  if (field === title) return word === 'Name' ? word : 'Title';
  const kind = detectColumnKind(field);
  if (kind === 'price')
    return word && /price|discount|shipping|salary|delivery/i.test(word)
      ? word
      : isStruckOut(field)
        ? 'Old price'
        : 'Price';
  if (kind === 'date') return word && /date|deadline/i.test(word) ? word : 'Date';
  const values = sampleEvenly(field.cells.filter(Boolean), SAMPLE_SIZE);
  const named =
    unitOf(values) ?? (word === 'Title' && title ? undefined : word) ?? nameByValues(field.cells, values);
  // What stands beside the stars is often how many gave them.
  if (named === 'Rating' && values.every((value) => /^\([\d.,]+\)$|^\d+[.,]\d{3}$/.test(value)))
    return 'Reviews';
  if (named) return named;
  if (kind === 'number') return 'Number';
  return meanOf(values, (value) => value.length) > DESCRIPTION_LENGTH ? 'Description' : 'Text';
}

/** Values that say by their form what they are. */
const FORMS: readonly (readonly [name: string, form: Pick<RegExp, 'test'>])[] = [
  [
    'Rating',
    /^[★☆⭐ ]+$|^(?:rated )?\d(?:[.,]\d\d?)? ?(?:\/ ?(?:5|10)|out of (?:5|10)(?: stars)?|stars?|[★⭐])$/iu,
  ],
  ['Email', /^[^\s@]+@[^\s@]+\.\w+$/],
  ['Website', /^(?:https?:\/\/|www\.)\S+|^[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2,6}(?:\/\S*| ›.*)?$/],
  ['Time', { test: isTimeOfDay }],
  ['Phone', /^(?:\+\d|\(\d{2,5}\)|0\d{2,4}[ -]|\d{3}-\d{3}-)[\d ()./-]{4,16}$/],
  ['Year', /^\(?(?:1[89]|20)\d\d\)?$/],
  ['Size', /^[\d.,]+ ?(?:[kmgt]i?b|m²|m2|sq\.? ?ft|sqm)$/i],
  ['Count', /^\([\d.,]+k?\)$/],
  ['Percent', /^[-+−]?[\d.,]+ ?%$/],
  ['Price', { test: looksLikePrice }],
  ['User', /^(?:@|u\/)\w+$/],
  ['Author', /^by \S/i],
];

function nameByValues(cells: readonly string[], values: readonly string[]): string | undefined {
  const numberAt = (row: number): number => Number(/^#?(\d+)[.)]?$/.exec(cells[row])?.[1]);
  if (cells.length > 2 && cells.every((_, row) => numberAt(row) === numberAt(0) + row)) return 'Rank';
  return FORMS.find(([, form]) =>
    mostly(values, (value) => value.length <= DESCRIPTION_LENGTH && form.test(value)),
  )?.[0];
}

function isStruckOut({ path }: TableField): boolean {
  return path.some((kind) => /^(?:del|s|strike)\b/.test(kind));
}

/** Returns the word after the number in `12 comments`. */
function unitOf(values: readonly string[]): string | undefined {
  const units = values.map((value) => /^\(?[\d.,]+k? (\p{L}{4,16})\)?$/u.exec(value)?.[1].toLowerCase());
  const unit = mostCommon(units);
  return unit &&
    shareOf(units, (each) => each !== undefined && unit.startsWith(each.slice(0, 4))) >= KIND_SHARE
    ? capitalise(unit)
    : undefined;
}

/** Takes a name from the nearest classes that say something, as `card__sale-price` does. */
export function findNameInClasses({ path }: TableField): string | undefined {
  // A repeat's own class is singular, where its container's names the lot.
  const repeat = path.findIndex((kind, index) => kind.endsWith('+') && path[index - 1]?.endsWith('s'));
  const kinds = repeat < 0 ? path : path.slice(0, repeat);
  for (const kind of kinds
    .slice(path.length > 2 ? 1 : 0)
    .slice(-4)
    .toReversed()) {
    for (const name of kind.split('.').slice(1)) {
      if (SHORT_NAMES.has(name)) return SHORT_NAMES.get(name);
      const words = name
        .replace(/([a-z])([A-Z])/g, '$1 $2')
        .toLowerCase()
        .split(/[^a-z]+/);
      // Utility classes such as `text-size-2` and `has-color` describe looks.
      if (/^(?:text|font|has|is|bg|a|u)$/.test(words[0])) continue;
      const index = words.findLastIndex((word) => FIELD_WORDS.has(word));
      if (index < 0 || index < words.length - 2) continue;
      const [before, word] = [words[index - 1], words[index]];
      if (
        STYLE_WORDS.has(word) &&
        !new RegExp(`(?:^|__|^(?:product|item|listing)[-_]?)${word}$`, 'i').test(name)
      )
        continue;
      if (word === 'name' && FIELD_WORDS.has(before)) return capitalise(before);
      const qualifier = [before, words[index + 1]].find(
        (each) => QUALIFIERS.has(each) && /price|date|time/.test(word),
      );
      return capitalise(qualifier ? `${qualifier} ${word}` : word);
    }
  }
  return undefined;
}

/** Returns the nearest class that is a field's name and nothing more, as `location` is. */
export function findPlainClass({ path }: TableField): string | undefined {
  const names = path
    .slice(1)
    .slice(-4)
    .flatMap((kind) => kind.split('.').slice(1));
  return names.findLast((name) => FIELD_WORDS.has(name) && !STYLE_WORDS.has(name));
}
