// How far and how fast a run may go.

import type { JSX } from 'preact';
import type { JobLimits } from '../../../jobs/model/job.ts';
import { DEFAULT_DELAY_MS } from '../../../jobs/model/new-jobs.ts';
import { t } from '../../text.ts';

export function LimitsEditor({
  limits,
  onChange,
}: {
  limits: JobLimits;
  onChange: (limits: JobLimits) => void;
}): JSX.Element {
  const count = (name: 'maxPages' | 'maxRows', label: string): JSX.Element => (
    <label class="row">
      <input
        class="text-input amount"
        type="number"
        min={1}
        step={1}
        placeholder={t('any')}
        defaultValue={limits[name]}
        onInput={({ currentTarget: { valueAsNumber } }) =>
          onChange({ ...limits, [name]: valueAsNumber >= 1 ? Math.floor(valueAsNumber) : undefined })
        }
      />
      {label}
    </label>
  );
  return (
    <div class="row limits">
      <span class="count lead">{t('At most')}</span>
      {count('maxPages', t('pages'))}
      {count('maxRows', t('rows'))}
      <label class="row">
        <input
          class="text-input amount"
          type="number"
          min={0}
          step="any"
          required
          defaultValue={limits.delayMs / 1000}
          onInput={({ currentTarget: { valueAsNumber } }) =>
            onChange({ ...limits, delayMs: valueAsNumber >= 0 ? valueAsNumber * 1000 : DEFAULT_DELAY_MS })
          }
        />
        {t('seconds apart')}
      </label>
    </div>
  );
}
