// The table of a detected list or of a wrapper, with what can be done with it.
import type { JSX } from 'preact';
import type { Table } from '../../../core/tables/table.ts';
import { t } from '../../text.ts';
import { IconButton } from '../components/buttons.tsx';
import { Grid } from '../components/grid.tsx';
import { Notice } from '../components/notice.tsx';
import { toastFailure } from '../components/toasts.tsx';
import { placesAt } from '../open-page.ts';
import { editWrapper } from '../train/trainer.ts';
import { ColumnHeader, ColumnsFlyout } from './columns.tsx';
import type { DataProps } from './data-view.tsx';
import { ExportButtons } from './export-buttons.tsx';
import type { Applied } from './fitting-wrappers.ts';
import { useLayout } from './use-layout.ts';

export function DetectedTable({
  link,
  findings,
  table: detected,
}: DataProps & { table: Table }): JSX.Element | null {
  const [table, setLayout] = useLayout(findings.url, detected, link.tab?.incognito ?? true);
  if (!table) return null;
  return (
    <>
      <Grid
        table={table}
        header={(column) => <ColumnHeader table={table} column={column} onChange={setLayout} />}
        onPoint={(spot) => link.send({ type: 'spotlight', ...spot })}
        onActivate={({ row }) => link.send({ type: 'spotlight', row, reveal: true })}
      />
      <footer>
        <ExportButtons table={table} name={findings.title} />
        <ColumnsFlyout table={table} onChange={setLayout} />
      </footer>
    </>
  );
}

export function WrapperTable({
  link,
  findings,
  onTrain,
  applied: { saved, preview },
}: DataProps & { applied: Applied }): JSX.Element {
  const edit = (): void => void editWrapper(findings.url, saved).then(onTrain, toastFailure);
  if (preview.table.rowCount === 0) {
    return (
      <Notice
        icon="warning"
        title={t('This wrapper finds nothing here')}
        text={t('The page may be of another kind, or the site may have changed.')}
      >
        <button onClick={edit}>{t('Teach it this page')}</button>
      </Notice>
    );
  }
  return (
    <>
      <Grid
        table={preview.table}
        onPoint={(spot) => link.send({ type: 'spotlight', places: placesAt(preview, spot) })}
        onActivate={({ row }) =>
          link.send({ type: 'spotlight', places: placesAt(preview, { row }), reveal: true })
        }
      />
      <footer>
        <ExportButtons table={preview.table} name={findings.title} />
        <span class="trailing">
          {!saved.wrapper.machines && (
            <IconButton icon="edit" label={t('Correct or add fields')} text={t('Edit')} onClick={edit} />
          )}
        </span>
      </footer>
    </>
  );
}
