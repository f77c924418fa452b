// A table to search, sort and export.
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { filterAndSort, type SortOrder } from '../../../core/tables/filter-and-sort.ts';
import type { Column, Table } from '../../../core/tables/table.ts';
import { t } from '../../text.ts';
import { Grid } from '../components/grid.tsx';
import { Icon } from '../components/icon.tsx';
import { ExportButtons } from '../data/export-buttons.tsx';
import '../styles/collect.css';

export function Rows({ table, name }: { table: Table; name: string }): JSX.Element {
  const [search, setSearch] = useState('');
  const [order, setOrder] = useState<SortOrder>();
  const shown = useMemo(() => filterAndSort(table, search, order), [table, search, order]);
  const header = ({ key, name: title }: Column): JSX.Element => {
    const own = order?.key === key ? order : undefined;
    return (
      <button
        class="quiet sorter"
        data-repeats
        title={t('Sort by {name}', { name: title })}
        onClick={() => setOrder(own?.isDescending ? undefined : { key, isDescending: own !== undefined })}
      >
        <bdi class="column-name">{title}</bdi>
        {own && <Icon name={own.isDescending ? 'down' : 'up'} />}
      </button>
    );
  };
  return (
    <section>
      <div class="heading">
        <input
          class="text-input grows"
          type="search"
          aria-label={t('Search the rows')}
          placeholder={t('Search the rows')}
          value={search}
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
        {search && (
          <span class="count" role="status">
            {t('{shown} of {count}', { shown: shown.rowCount, count: table.rowCount })}
          </span>
        )}
        <ExportButtons table={shown} name={name} />
      </div>
      <div class="framed tall">
        <Grid table={shown} header={header} />
      </div>
    </section>
  );
}
