// Decides whether a watch's conditions have just become true, and says what made them so.
import { allRecords, type ShownRecord } from '../../core/changes/records.ts';
import { summarise, type Summary } from '../../core/changes/summary.ts';
import { InputError } from '../../core/errors.ts';
import { normalizeText } from '../../core/page/text.ts';
import { detectPageDecimalMark } from '../../core/values/amounts.ts';
import { shownColumns } from '../../core/tables/table.ts';
import type { Condition } from './conditions.ts';
import {
  type WrittenAmount,
  findAmountInText,
  findAmountInOutline,
  findMainPrice,
} from '../../core/values/prices.ts';
import { type Differences, type Reading, textsOf } from './subject.ts';

/** For "moves by a percentage": each thing's figure when it last alerted, or was first seen. */
export type References = Record<string, number>;

/** A record, or the page or part as a whole. */
interface Thing {
  key: string;
  record: ShownRecord | undefined;
  text(field?: string): string;
  figure(field?: string): WrittenAmount | undefined;
}

const isEvent = ({ type }: Condition): boolean => type === 'new' || type === 'gone' || type === 'changed';
const isNumeric = ({ type }: Condition): boolean => type === 'above' || type === 'below' || type === 'moves';
const keyOf = ({ link, title }: ShownRecord): string => link ?? title;

function thingOf(reading: Reading, record: ShownRecord): Thing {
  const table = reading.table();
  const columns = table ? shownColumns(table) : [];
  const named = (field: string): (typeof columns)[number] | undefined =>
    columns.find(({ name }) => normalizeText(name) === normalizeText(field));
  const prices = columns.filter(
    ({ kind, name }) => kind === 'price' && !/old|was|list|regular|original/i.test(name),
  );
  const usual =
    prices[0] ??
    named('price') ??
    columns.find(({ kind }) => kind === 'number' || kind === 'rating') ??
    (columns.length === 1 ? columns[0] : undefined);
  return {
    key: keyOf(record),
    record,
    text: (field) =>
      field
        ? (record.fields[named(field)?.name ?? ''] ?? '')
        : columns
            .filter(({ kind }) => kind !== 'link' && kind !== 'image')
            .map(({ name }) => record.fields[name])
            .concat(Object.values(record.details ?? {}))
            .join(' · '),
    figure: (field) => {
      const column = field ? named(field) : usual;
      return (
        column &&
        findAmountInText(
          record.fields[column.name] ?? '',
          column.decimalMark ?? detectPageDecimalMark(reading.outline.page) ?? '.',
        )
      );
    },
  };
}

/** A page's own price beats those of any list on it, unless a condition is plainly about records. */
function thingsIn(reading: Reading, conditions: readonly Condition[]): Thing[] {
  const { outline, kind } = reading;
  const own =
    kind === 'part'
      ? findAmountInOutline(outline)
      : kind === 'page' && conditions.some(isNumeric)
        ? findMainPrice(outline.page)
        : undefined;
  const isAboutPrice = conditions.every(
    (condition) =>
      !isEvent(condition) &&
      (!('field' in condition) || !condition.field || /^price$/i.test(condition.field)),
  );
  const table =
    kind === 'part' ||
    (own && isAboutPrice) ||
    !conditions.some((each) => isEvent(each) || isNumeric(each) || each.type === 'mentions')
      ? undefined
      : reading.table();
  if (table) return allRecords(table).map((record) => thingOf(reading, record));
  return [{ key: '', record: undefined, text: () => textsOf(reading).join(' '), figure: () => own }];
}

function holds(condition: Condition, thing: Thing, reading: Reading, references: References): boolean {
  if (condition.type === 'appears' || condition.type === 'disappears')
    return shownText(reading).includes(normalizeText(condition.text)) === (condition.type === 'appears');
  if (condition.type === 'mentions')
    return condition.text
      .split(',')
      .map(normalizeText)
      .some((word) => word !== '' && normalizeText(thing.text(condition.field)).includes(word));
  if (!('value' in condition)) return true;
  const value = thing.figure(condition.field)?.value;
  if (value === undefined) return false;
  if (condition.type !== 'moves')
    return condition.type === 'above' ? value > condition.value : value < condition.value;
  const from = Object.hasOwn(references, thing.key) ? references[thing.key] : value;
  return value !== from && Math.abs(value - from) * 100 >= condition.value * Math.abs(from) - 1e-9;
}

const texts = new WeakMap<Reading, string>();

function shownText(reading: Reading): string {
  if (!texts.has(reading)) texts.set(reading, normalizeText(textsOf(reading).join('\0')));
  return texts.get(reading) ?? '';
}

/** A condition that can never be true would leave a watch silent for good. */
export function checkConditions(conditions: readonly Condition[], reading: Reading): void {
  const things = thingsIn(reading, conditions);
  const table = things[0]?.record && reading.table();
  const names = table ? shownColumns(table).map(({ name }) => name) : [];
  for (const condition of conditions) {
    const field = 'field' in condition ? condition.field : undefined;
    if (field && table && !names.some((name) => normalizeText(name) === normalizeText(field)))
      throw new InputError(`There is no field "${field}". The fields are: ${names.join(', ')}.`);
    if (isNumeric(condition) && things.length > 0 && !things.some((thing) => thing.figure(field)))
      throw new InputError(`There is no ${field ?? 'price or number'} here to compare.`);
  }
}

/** What the conditions give on a page as it is: how many things meet them, and the figure of the first. */
export function presentState(
  conditions: readonly Condition[],
  reading: Reading,
): { met: number; of: number; figure: string | undefined } {
  checkConditions(conditions, reading);
  const things = thingsIn(reading, conditions);
  const numeric = conditions.find((condition) => 'value' in condition);
  return {
    met: things.filter((thing) => conditions.every((condition) => holds(condition, thing, reading, {})))
      .length,
    of: things[0]?.record ? things.length : 0,
    figure: numeric && things[0]?.figure(numeric.field)?.text,
  };
}

/** Keeps each thing's reference, except for those that have just alerted. */
export function referencesOf(
  conditions: readonly Condition[],
  reading: Reading,
  old: References,
  reset: ReadonlySet<string>,
): References {
  const moves = conditions.find((condition) => condition.type === 'moves');
  if (!moves || !('value' in moves)) return {};
  return Object.fromEntries(
    thingsIn(reading, conditions).flatMap((thing) => {
      const value =
        Object.hasOwn(old, thing.key) && !reset.has(thing.key)
          ? old[thing.key]
          : thing.figure(moves.field)?.value;
      return value === undefined ? [] : [[thing.key, value]];
    }),
  );
}

/** Nothing unless there is something to alert. `keys` are of the things that it is about. */
export function evaluate(
  conditions: readonly Condition[],
  before: Reading,
  after: Reading,
  { changes, records }: Differences,
  references: References,
): (Summary & { keys: Set<string> }) | undefined {
  const whole = summarise(after.kind === 'records' ? [] : changes, records);
  const passes = (thing: Thing, reading: Reading): boolean =>
    conditions.every((condition) => holds(condition, thing, reading, references));
  const wants = (type: Condition['type']): boolean => conditions.some((condition) => condition.type === type);
  let summary: Summary;
  let things: Thing[] = [];
  if (conditions.some(isEvent)) {
    const meeting = <Item extends ShownRecord>(type: Condition['type'], all: Item[] = []): Item[] =>
      wants(type) ? all.filter((record) => passes(thingOf(after, record), after)) : [];
    // A page with no list, or one that was empty, has only lines to go by.
    const types = { new: 'addition', gone: 'deletion', changed: 'change' } as const;
    const lines = records
      ? []
      : changes.filter(
          (change) =>
            Object.entries(types).some(
              ([event, type]) => wants(event as keyof typeof types) && change.type === type,
            ) &&
            passes(
              {
                key: '',
                record: undefined,
                text: () => change.after || change.before,
                figure: () => findAmountInText(change.after, '.'),
              },
              after,
            ),
        );
    summary = summarise(lines, {
      added: meeting('new', records?.added),
      removed: meeting('gone', records?.removed),
      changed: meeting('changed', records?.changed),
    });
  } else if (conditions.every(({ type }) => type === 'change')) summary = whole;
  else {
    const already = new Set(
      wants('change') || wants('moves')
        ? []
        : thingsIn(before, conditions)
            .filter((thing) => passes(thing, before))
            .map(({ key }) => key),
    );
    things =
      wants('change') && !whole.headline
        ? []
        : thingsIn(after, conditions).filter((thing) => !already.has(thing.key) && passes(thing, after));
    summary =
      things.length > 0
        ? { headline: headlineOf(conditions, things), details: detailsOf(conditions, things, whole) }
        : { headline: '', details: [] };
  }
  return summary.headline ? { ...summary, keys: new Set(things.map(({ key }) => key)) } : undefined;
}

function headlineOf(conditions: readonly Condition[], things: readonly Thing[]): string {
  const [first] = things;
  const phrases = conditions.flatMap((condition) => {
    if (condition.type === 'mentions') return `mentions ${condition.text}`;
    if ('text' in condition)
      return `"${condition.text}" has ${condition.type === 'appears' ? 'appeared' : 'disappeared'}`;
    if (!('value' in condition)) return [];
    return condition.type === 'moves'
      ? `moved by ${condition.value}% or more`
      : `${condition.type} ${condition.value}`;
  });
  const numeric = conditions.find((condition) => 'value' in condition);
  const figure = numeric && first.figure(numeric.field)?.text;
  const who =
    things.length > 1 ? `${things.length} records` : [first.record?.title, figure].filter(Boolean).join(', ');
  return [who, phrases.join(' and ')].filter(Boolean).join(': ');
}

function detailsOf(conditions: readonly Condition[], things: readonly Thing[], whole: Summary): string[] {
  const numeric = conditions.find((condition) => 'value' in condition);
  const own = things.flatMap((thing) =>
    thing.record
      ? [thing.record.title, numeric && thing.figure(numeric.field)?.text, thing.record.link]
          .filter(Boolean)
          .join(' · ')
      : [],
  );
  return own.length > 0 ? own : whole.details.length > 0 ? whole.details : [headlineOf(conditions, things)];
}
