// When a watch alerts, and how often it checks.
import type { JSX } from 'preact';
import type { Condition } from '../../../jobs/model/conditions.ts';
import type { Job } from '../../../jobs/model/job.ts';
import type { Schedule } from '../../../jobs/model/schedule.ts';
import { counted, t } from '../../text.ts';
import { IconButton } from '../components/buttons.tsx';

interface ConditionsProps {
  conditions: readonly Condition[];
  /** The fields of the records, if there are any. */
  fields: readonly string[];
  onChange: (conditions: Condition[]) => void;
}

/** A blank number is not a number, so that the condition does not pass for complete. */
function blank(type: Condition['type']): Condition {
  if (type === 'above' || type === 'below' || type === 'moves') return { type, value: Number.NaN };
  return type === 'appears' || type === 'disappears' || type === 'mentions' ? { type, text: '' } : { type };
}

function conditionNames(): Record<Condition['type'], string> {
  return {
    change: t('anything real changes'),
    new: t('a record is new'),
    gone: t('a record is gone'),
    changed: t('a record changes'),
    mentions: t('it mentions'),
    appears: t('this text appears'),
    disappears: t('this text disappears'),
    below: t('the price or number is below'),
    above: t('the price or number is above'),
    moves: t('it moves by this many percent'),
  };
}

/** Describes a job's conditions and schedule in one line. */
export function describeSettings({ conditions, limits, schedule, run }: Job): string {
  const pages = run ? 1 : (limits.maxPages ?? 1);
  const phrases = conditions.map((condition) =>
    [
      conditionNames()[condition.type],
      'text' in condition
        ? `“${condition.text}”`
        : 'value' in condition
          ? condition.value.toLocaleString()
          : '',
    ]
      .join(' ')
      .trim(),
  );
  const reach = pages > 1 ? [counted(pages, 'this page', 'the first {count} pages')] : [];
  return [
    phrases.join(` ${t('and')} `) || conditionNames().change,
    ...reach,
    ...(run ? [t('all pages')] : []),
    ...(schedule ? [intervalText(schedule.minutes)] : []),
  ].join(' · ');
}

export function ConditionsEditor({ conditions, fields, onChange }: ConditionsProps): JSX.Element {
  return (
    <div class="conditions">
      {conditions.map((condition, index) => {
        const set = (changed: Condition): void => onChange(conditions.with(index, changed));
        return (
          <div class="row" key={index}>
            <span class="count lead">{index === 0 ? t('Tell me when') : t('and')}</span>
            <select
              class="text-input"
              aria-label={t('Condition {number}', { number: index + 1 })}
              value={condition.type}
              onChange={({ currentTarget }) => set(blank(currentTarget.value as Condition['type']))}
            >
              {Object.entries(conditionNames()).map(([type, name]) => (
                <option key={type} value={type}>
                  {name}
                </option>
              ))}
            </select>
            {'text' in condition && (
              <input
                class="text-input grows"
                aria-label={t('Words')}
                placeholder={condition.type === 'mentions' ? t('words, with commas between') : ''}
                value={condition.text}
                onInput={({ currentTarget }) => set({ ...condition, text: currentTarget.value })}
              />
            )}
            {'value' in condition && (
              <input
                class="text-input amount"
                type="number"
                step="any"
                aria-label={t('Amount')}
                defaultValue={Number.isNaN(condition.value) ? '' : condition.value}
                ref={focusIfBlank}
                onInput={({ currentTarget }) => set({ ...condition, value: currentTarget.valueAsNumber })}
              />
            )}
            {fields.length > 1 && ('value' in condition || condition.type === 'mentions') && (
              <select
                class="text-input"
                aria-label={t('Field')}
                value={condition.field ?? ''}
                onChange={({ currentTarget }) =>
                  set({ ...condition, field: currentTarget.value || undefined })
                }
              >
                <option value="">{'value' in condition ? t('in the price') : t('in any field')}</option>
                {fields.map((field) => (
                  <option key={field} value={field}>
                    {t('in {field}', { field })}
                  </option>
                ))}
              </select>
            )}
            {index === 0 ? (
              <IconButton
                icon="add"
                label={t('Add a condition')}
                onClick={() => onChange([...conditions, blank('mentions')])}
              />
            ) : (
              <IconButton
                icon="close"
                label={t('Remove this condition')}
                onClick={() => onChange(conditions.toSpliced(index, 1))}
              />
            )}
          </div>
        );
      })}
    </div>
  );
}

function focusIfBlank(input: HTMLInputElement | null): void {
  if (input?.value === '') input.focus();
}

const INTERVALS = [1, 5, 15, 60, 360, 1440, 10_080, 43_200];

function intervalText(minutes: number): string {
  if (minutes < 60) return counted(minutes, 'every minute', 'every {count} minutes');
  if (minutes < 1440) return counted(minutes / 60, 'every hour', 'every {count} hours');
  return counted(minutes / 1440, 'every day', 'every {count} days');
}

export function ScheduleEditor({
  schedule,
  onChange,
}: {
  schedule: Schedule;
  onChange: (schedule: Schedule) => void;
}): JSX.Element {
  const { minutes, days } = schedule;
  // 4 January 1970 was a Sunday.
  const nameOf = (day: number): string =>
    new Date(1970, 0, 4 + day).toLocaleDateString(undefined, { weekday: 'short' });
  const hours = (end: 'from' | 'to', label: string): JSX.Element => (
    <select
      class="text-input"
      aria-label={label}
      value={schedule[end]}
      onChange={({ currentTarget }) => onChange({ ...schedule, [end]: Number(currentTarget.value) })}
    >
      {Array.from({ length: 24 }, (_, hour) => hour + Number(end === 'to')).map((hour) => (
        <option key={hour} value={hour}>{`${hour}:00`}</option>
      ))}
    </select>
  );
  return (
    <div class="row schedule">
      <span class="count lead">{t('Check')}</span>
      <select
        class="text-input"
        aria-label={t('How often')}
        value={minutes}
        onChange={({ currentTarget }) => onChange({ ...schedule, minutes: Number(currentTarget.value) })}
      >
        {[...new Set([...INTERVALS, minutes])].map((each) => (
          <option key={each} value={each}>
            {intervalText(each)}
          </option>
        ))}
      </select>
      <details>
        <summary class="count">{t('Days and hours')}</summary>
        <div class="row">
          {[1, 2, 3, 4, 5, 6, 0].map((day) => (
            <button
              key={day}
              type="button"
              aria-pressed={days.includes(day)}
              disabled={days.length === 1 && days[0] === day}
              onClick={() =>
                onChange({
                  ...schedule,
                  days: days.includes(day) ? days.filter((each) => each !== day) : [...days, day],
                })
              }
            >
              {nameOf(day)}
            </button>
          ))}
          {hours('from', t('From'))} – {hours('to', t('Until'))}
        </div>
      </details>
    </div>
  );
}
