// The proposed fields of some pages, for the user to adjust.

import type { JSX } from 'preact';
import type { Layout } from '../../../core/tables/layout.ts';
import { shownColumns, type Table } from '../../../core/tables/table.ts';
import { t } from '../../text.ts';
import { FieldList } from '../components/field-list.tsx';

export function FieldChoice({
  table,
  onChange,
}: {
  table: Table;
  onChange: (layout: Layout) => void;
}): JSX.Element {
  const kept = shownColumns(table).length;
  return (
    <div class="field-choice">
      <p class="hint">
        <span>{t('{kept} of {count} fields', { kept, count: table.columns.length })}</span>
        <button
          type="button"
          class="quiet"
          onClick={() => onChange(table.columns.map(({ key, name }) => ({ key, name, hidden: kept > 0 })))}
        >
          {kept > 0 ? t('Untick all') : t('Tick all')}
        </button>
      </p>
      <FieldList table={table} onChange={onChange} />
    </div>
  );
}
