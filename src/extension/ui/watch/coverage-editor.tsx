// How much of a listing a watch covers.

import type { JSX } from 'preact';
import { MAX_WATCHED_PAGES } from '../../../jobs/model/new-jobs.ts';
import { counted, t } from '../../text.ts';

export interface Coverage {
  pages: number;
  wantsDetails: boolean;
}

const PAGE_COUNTS = [1, 2, 3, 5, 10, MAX_WATCHED_PAGES];

export function CoverageEditor({
  coverage,
  onChange,
}: {
  coverage: Coverage;
  onChange: (coverage: Coverage) => void;
}): JSX.Element {
  return (
    <div class="row">
      <span class="count lead">{t('Cover')}</span>
      <select
        class="text-input"
        aria-label={t('How many pages')}
        value={coverage.pages}
        onChange={({ currentTarget }) => onChange({ ...coverage, pages: Number(currentTarget.value) })}
      >
        {PAGE_COUNTS.map((count) => (
          <option key={count} value={count}>
            {counted(count, 'this page', 'the first {count} pages')}
          </option>
        ))}
      </select>
      <label class="row">
        <input
          type="checkbox"
          checked={coverage.wantsDetails}
          onChange={() => onChange({ ...coverage, wantsDetails: !coverage.wantsDetails })}
        />
        {t("and each new record's own page")}
      </label>
    </div>
  );
}
