// The name, conditions and schedule of a watch or a collection.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import * as v from 'valibot';
import { listValueNodes } from '../../../core/wrappers/model/catalog.ts';
import type { JobEdit } from '../../../jobs/model/actions.ts';
import { ConditionSchema } from '../../../jobs/model/conditions.ts';
import type { Job } from '../../../jobs/model/job.ts';
import { HOURLY, type Schedule } from '../../../jobs/model/schedule.ts';
import { askBackground } from '../../ask-background.ts';
import { linkTo } from '../../dashboard-links.ts';
import { t } from '../../text.ts';
import { ConfirmButton } from '../components/buttons.tsx';
import { toast } from '../components/toasts.tsx';
import { useAction } from '../hooks/use-action.ts';
import { actOn } from '../watch/requests.ts';
import { ConditionsEditor, ScheduleEditor } from '../watch/settings-editor.tsx';

/** A whole listing is seldom wanted more often than this. */
const DAILY: Schedule = { ...HOURLY, minutes: 24 * 60 };

export function JobEditor({ job, onDone }: { job: Job; onDone: () => void }): JSX.Element {
  const { id, reading, source, run } = job;
  // Only what the user has touched is held here, so the rest follows the stored job, and is not sent back over it.
  const [edit, setEdit] = useState<JobEdit>(job.schedule ? {} : { schedule: DAILY });
  const change = (more: JobEdit): void => setEdit({ ...edit, ...more });
  const stored = {
    name: job.name,
    conditions: job.conditions,
    schedule: job.schedule ?? null,
    allowsWindow: source.allowsWindow,
  };
  const { name, conditions, schedule, allowsWindow } = { ...stored, ...edit };
  const save = useAction(async (changes: JobEdit) => {
    const send = (sent: object): Promise<void> => askBackground({ type: 'edit-job', id, edit: sent });
    const before = Object.fromEntries(Object.entries(stored).filter(([key]) => key in changes));
    await send(changes);
    toast(t('Saved'), { undo: () => send(before) });
    onDone();
  });
  const fields =
    reading.kind === 'records' ? [...reading.wrapper.fields, ...(reading.details?.wrapper.fields ?? [])] : [];
  return (
    <div class="watch-body editor">
      <label class="row">
        <span class="count lead">{t('Name')}</span>
        <input
          class="text-input grows"
          value={name}
          onInput={({ currentTarget }) => change({ name: currentTarget.value })}
        />
      </label>
      <ConditionsEditor
        conditions={conditions.length > 0 ? conditions : [{ type: 'change' }]}
        fields={listValueNodes(fields).map(({ node }) => node.name)}
        onChange={(changed) => change({ conditions: changed })}
      />
      <ScheduleEditor schedule={schedule ?? DAILY} onChange={(changed) => change({ schedule: changed })} />
      {!run && (
        <label class="row">
          <input
            type="checkbox"
            checked={allowsWindow}
            onChange={() => change({ allowsWindow: !allowsWindow })}
          />
          {t('If the page loads only as it is scrolled, open it briefly in a window of its own')}
        </label>
      )}
      <div class="row">
        <button
          class="primary"
          disabled={!conditions.every((each) => v.is(ConditionSchema, each))}
          onClick={() => save(edit)}
        >
          {t('Save')}
        </button>
        <button class="quiet" onClick={onDone}>
          {t('Cancel')}
        </button>
        <span class="count grows">
          {run ? (
            t('Checks run only while this browser is open.')
          ) : (
            <a href={linkTo('history', source.urls[0])}>{t('History')}</a>
          )}
        </span>
        {reading.kind !== 'page' && Boolean(reading.earlier?.length) && (
          <button onClick={() => actOn([job], 'undo-repair')}>{t('Undo the last repair')}</button>
        )}
        {reading.kind !== 'page' && reading.isFixed && (
          <button onClick={() => actOn([job], 'allow-repair')}>{t('Allow repairs again')}</button>
        )}
        {run ? (
          job.schedule && (
            <button class="quiet" onClick={() => save({ schedule: null, conditions: [] })}>
              {t('Run it only when I ask')}
            </button>
          )
        ) : (
          <ConfirmButton
            quiet
            label={t('Delete')}
            warning={t('Delete this watch for good')}
            onConfirm={() => actOn([job], 'delete')}
          />
        )}
      </div>
    </div>
  );
}
