// These controls rename, hide and reorder columns, in the table's header and in a list that also suits a keyboard.
import type { JSX } from 'preact';
import { changeColumn, moveColumn, type Layout } from '../../../core/tables/layout.ts';
import { shownColumns, type Column, type Table } from '../../../core/tables/table.ts';
import { t } from '../../text.ts';
import { Flyout, IconButton } from '../components/buttons.tsx';
import { Icon } from '../components/icon.tsx';
import { NameInput } from '../components/name-input.tsx';

interface ColumnControlsProps {
  table: Table;
  onChange: (layout: Layout) => void;
}

const DRAGGED_COLUMN = 'application/x-gleaner-column';

export function ColumnHeader({
  table,
  column: { key, name },
  onChange,
}: ColumnControlsProps & { column: Column }): JSX.Element {
  const drop = (event: DragEvent): void => {
    event.preventDefault();
    onChange(moveColumn(table, event.dataTransfer?.getData(DRAGGED_COLUMN) ?? '', key));
  };
  return (
    <div
      class="column-header"
      onDragOver={(event) => event.dataTransfer?.types.includes(DRAGGED_COLUMN) && event.preventDefault()}
      onDrop={drop}
    >
      <span
        class="grip"
        draggable
        title={t('Drag to move')}
        onDragStart={(event) => event.dataTransfer?.setData(DRAGGED_COLUMN, key)}
      />
      <NameInput
        name={name}
        label={t('Rename {name}', { name })}
        onRename={(typed) => onChange(changeColumn(table, key, { name: typed }))}
      />
      {shownColumns(table).length > 1 && (
        <IconButton
          icon="hide"
          label={t('Hide {name}', { name })}
          onClick={() => onChange(changeColumn(table, key, { hidden: true }))}
        />
      )}
    </div>
  );
}

export function ColumnsFlyout({ table, onChange }: ColumnControlsProps): JSX.Element {
  const { columns } = table;
  const shown = shownColumns(table).length;
  const face = (
    <>
      <Icon name="columns" />
      <span class="roomy">{t('Columns')}</span>
      <span class="count">{shown < columns.length ? `${shown}/${columns.length}` : shown}</span>
    </>
  );
  return (
    <Flyout class="quiet trailing" label={t('Columns')} face={face}>
      <ul class="column-list">
        {columns.map(({ key, name, hidden, cells }, index) => (
          <li key={key}>
            <input
              type="checkbox"
              checked={!hidden}
              disabled={!hidden && shown === 1}
              aria-label={t('Show {name}', { name })}
              onChange={() => onChange(changeColumn(table, key, { hidden: !hidden }))}
            />
            <NameInput
              name={name}
              label={t('Name of column {number}', { number: index + 1 })}
              onRename={(typed) => onChange(changeColumn(table, key, { name: typed }))}
            />
            <bdi class="sample">{cells.find(Boolean)}</bdi>
            <IconButton
              icon="up"
              repeats
              label={t('Move {name} earlier', { name })}
              disabled={index === 0}
              onClick={() => onChange(moveColumn(table, key, columns[index - 1].key))}
            />
            <IconButton
              icon="down"
              repeats
              label={t('Move {name} later', { name })}
              disabled={index === columns.length - 1}
              onClick={() => onChange(moveColumn(table, key, columns[index + 1].key))}
            />
          </li>
        ))}
      </ul>
      <button class="quiet" onClick={() => onChange([])}>
        {t('Reset columns')}
      </button>
    </Flyout>
  );
}
