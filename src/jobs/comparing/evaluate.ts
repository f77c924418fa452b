// Decides whether a job's conditions have just become true, and says what made them so.

import { identifyRecord } from '../../core/changes/identity.ts';
import { listRecords, type ShownRecord } from '../../core/changes/records.ts';
import { summarise, type Summary } from '../../core/changes/summary.ts';
import { InputError } from '../../core/errors.ts';
import { normalizeText } from '../../core/page/text.ts';
import { shownColumns } from '../../core/tables/table.ts';
import { detectPageDecimalMark } from '../../core/values/amounts.ts';
import {
  findAmountInOutline,
  findAmountInText,
  findMainPrice,
  type WrittenAmount,
} from '../../core/values/prices.ts';
import type { Condition } from '../model/conditions.ts';
import { listTexts, type Observation } from '../model/observation.ts';
import type { Comparison } from '../model/ports.ts';

/** For "moves by a percentage": each target's figure when it last alerted, or was first seen. */
type References = Record<string, number>;

/** A record, or the page or part as a whole. */
interface ConditionTarget {
  key: string;
  record: ShownRecord | undefined;
  text(field?: string): string;
  figure(field?: string): WrittenAmount | undefined;
}

const isEvent = ({ type }: Condition): boolean => type === 'new' || type === 'gone' || type === 'changed';
const isNumeric = ({ type }: Condition): boolean => type === 'above' || type === 'below' || type === 'moves';

function targetRecord(observation: Observation, record: ShownRecord): ConditionTarget {
  const table = observation.table();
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
    key: identifyRecord(record),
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
          column.decimalMark ??
            (observation.outline && detectPageDecimalMark(observation.outline.page)) ??
            '.',
        )
      );
    },
  };
}

/** A page's own price beats those of any list on it, unless a condition is plainly about records. */
function listTargets(observation: Observation, conditions: readonly Condition[]): ConditionTarget[] {
  const { outline, kind } = observation;
  const own =
    outline && kind === 'part'
      ? findAmountInOutline(outline)
      : outline && kind === 'page' && conditions.some(isNumeric)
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
      : observation.table();
  if (table) return listRecords(table).map((record) => targetRecord(observation, record));
  return [{ key: '', record: undefined, text: () => listTexts(observation).join(' '), figure: () => own }];
}

function isMet(
  condition: Condition,
  target: ConditionTarget,
  observation: Observation,
  references: References,
): boolean {
  if (condition.type === 'appears' || condition.type === 'disappears')
    return shownText(observation).includes(normalizeText(condition.text)) === (condition.type === 'appears');
  if (condition.type === 'mentions')
    return condition.text
      .split(',')
      .map(normalizeText)
      .some((word) => word !== '' && normalizeText(target.text(condition.field)).includes(word));
  if (!('value' in condition)) return true;
  const value = target.figure(condition.field)?.value;
  if (value === undefined) return false;
  if (condition.type !== 'moves')
    return condition.type === 'above' ? value > condition.value : value < condition.value;
  const from = Object.hasOwn(references, target.key) ? references[target.key] : value;
  return value !== from && Math.abs(value - from) * 100 >= condition.value * Math.abs(from) - 1e-9;
}

const texts = new WeakMap<Observation, string>();

function shownText(observation: Observation): string {
  if (!texts.has(observation)) texts.set(observation, normalizeText(listTexts(observation).join('\0')));
  return texts.get(observation) ?? '';
}

/** A condition that can never be true would leave a watch silent for good. */
export function checkConditions(conditions: readonly Condition[], observation: Observation): void {
  const targets = listTargets(observation, conditions);
  const table = targets[0]?.record && observation.table();
  const names = table ? shownColumns(table).map(({ name }) => name) : [];
  for (const condition of conditions) {
    const field = 'field' in condition ? condition.field : undefined;
    if (field && table && !names.some((name) => normalizeText(name) === normalizeText(field)))
      throw new InputError(`There is no field "${field}". The fields are: ${names.join(', ')}.`);
    if (isNumeric(condition) && targets.length > 0 && !targets.some((target) => target.figure(field)))
      throw new InputError(`There is no ${field ?? 'price or number'} here to compare.`);
  }
}

/** Returns what the conditions give on a page as it is: how many targets meet them, and the figure of the first. */
export function previewConditions(
  conditions: readonly Condition[],
  observation: Observation,
): { met: number; of: number; figure: string | undefined } {
  checkConditions(conditions, observation);
  const targets = listTargets(observation, conditions);
  const numeric = conditions.find((condition) => 'value' in condition);
  return {
    met: targets.filter((target) =>
      conditions.every((condition) => isMet(condition, target, observation, {})),
    ).length,
    of: targets[0]?.record ? targets.length : 0,
    figure: numeric && targets[0]?.figure(numeric.field)?.text,
  };
}

/** Keeps each target's reference, except for those that have just alerted. */
export function updateReferences(
  conditions: readonly Condition[],
  observation: Observation,
  old: References,
  reset: ReadonlySet<string>,
): References {
  const moves = conditions.find((condition) => condition.type === 'moves');
  if (!moves || !('value' in moves)) return {};
  return Object.fromEntries(
    listTargets(observation, conditions).flatMap((target) => {
      const value =
        Object.hasOwn(old, target.key) && !reset.has(target.key)
          ? old[target.key]
          : target.figure(moves.field)?.value;
      return value === undefined ? [] : [[target.key, value]];
    }),
  );
}

/** Returns nothing unless there is something to alert. `keys` are those of the targets that it is about. */
export function evaluate(
  conditions: readonly Condition[],
  before: Observation,
  after: Observation,
  { changes, records }: Comparison,
  references: References,
): (Summary & { keys: Set<string> }) | undefined {
  const whole = summarise(after.kind === 'records' ? [] : changes, records);
  const passes = (target: ConditionTarget, observation: Observation): boolean =>
    conditions.every((condition) => isMet(condition, target, observation, references));
  const wants = (type: Condition['type']): boolean => conditions.some((condition) => condition.type === type);
  let summary: Summary;
  let targets: ConditionTarget[] = [];
  if (conditions.some(isEvent)) {
    const meeting = <Item extends ShownRecord>(type: Condition['type'], all: Item[] = []): Item[] =>
      wants(type) ? all.filter((record) => passes(targetRecord(after, record), after)) : [];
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
        : listTargets(before, conditions)
            .filter((target) => passes(target, before))
            .map(({ key }) => key),
    );
    targets =
      wants('change') && !whole.headline
        ? []
        : listTargets(after, conditions).filter(
            (target) => !already.has(target.key) && passes(target, after),
          );
    summary =
      targets.length > 0
        ? { headline: writeHeadline(conditions, targets), details: writeDetails(conditions, targets, whole) }
        : { headline: '', details: [] };
  }
  return summary.headline ? { ...summary, keys: new Set(targets.map(({ key }) => key)) } : undefined;
}

function writeHeadline(conditions: readonly Condition[], targets: readonly ConditionTarget[]): string {
  const [first] = targets;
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
    targets.length > 1
      ? `${targets.length} records`
      : [first.record?.title, figure].filter(Boolean).join(', ');
  return [who, phrases.join(' and ')].filter(Boolean).join(': ');
}

function writeDetails(
  conditions: readonly Condition[],
  targets: readonly ConditionTarget[],
  whole: Summary,
): string[] {
  const numeric = conditions.find((condition) => 'value' in condition);
  const own = targets.flatMap((target) =>
    target.record
      ? [target.record.title, numeric && target.figure(numeric.field)?.text, target.record.link]
          .filter(Boolean)
          .join(' · ')
      : [],
  );
  return own.length > 0
    ? own
    : whole.details.length > 0
      ? whole.details
      : [writeHeadline(conditions, targets)];
}
