// Shows the table of a detected list or of a wrapper, with its actions.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isWebAddress } from '../../../core/page/addresses.ts';
import type { Table } from '../../../core/tables/table.ts';
import { keyOfPath } from '../../../core/wrappers/model/catalog.ts';
import { openDraft, siteOf } from '../../store/drafts.ts';
import { t } from '../../text.ts';
import { IconButton } from '../components/buttons.tsx';
import { Grid } from '../components/grid.tsx';
import { Icon } from '../components/icon.tsx';
import { Notice } from '../components/notice.tsx';
import { toastFailure } from '../components/toasts.tsx';
import { extentsAt } from '../tab/open-page.ts';
import { ColumnHeader, ColumnsFlyout } from './columns.tsx';
import type { DataProps } from './data-view.tsx';
import { ExportButtons } from './export-buttons.tsx';
import type { AppliedWrapper } from './fitting-wrappers.ts';
import { RepairView } from './repair-view.tsx';
import { useLayout } from './use-layout.ts';
import { ExplanationFlyout } from './explanation-flyout.tsx';

export function DetectedTable({
  link,
  findings,
  onCollect,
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
        {isWebAddress(findings.url) && <CollectButton onClick={() => onCollect()} />}
        <ColumnsFlyout table={table} onChange={setLayout} />
        {findings.explanation && <ExplanationFlyout explanation={findings.explanation} />}
      </footer>
    </>
  );
}

export function WrapperTable(props: DataProps & { applied: AppliedWrapper }): JSX.Element {
  const {
    link,
    findings,
    onTrain,
    applied: { saved, preview, health },
  } = props;
  const [isRepairing, setRepairing] = useState(false);
  const edit = (): void => void openDraft(siteOf(findings.url), saved).then(onTrain, toastFailure);
  const reasons = health.reasons.join(' ');
  const repairButton = (
    <button class="primary" onClick={() => setRepairing(true)}>
      {t('Repair…')}
    </button>
  );
  if (isRepairing) return <RepairView {...props} onCancel={() => setRepairing(false)} />;
  if (preview.table.rowCount === 0 && health.healthy)
    return (
      <Notice
        icon="table"
        title={t('The list is empty')}
        text={t('The page is as this wrapper knows it, with no records.')}
      />
    );
  if (preview.table.rowCount === 0) {
    return (
      <Notice icon="warning" title={t('This wrapper finds nothing here')} text={reasons}>
        {repairButton}
        <button onClick={edit}>{t('Teach it this page')}</button>
      </Notice>
    );
  }
  const faultOf = (key: string): string | undefined =>
    health.verdicts.find(({ field }) => keyOfPath(field) === key)?.reason;
  return (
    <>
      {!health.healthy && (
        <div class="warning-bar" role="alert">
          <Icon name="warning" />
          <p tabIndex={0}>{reasons}</p>
          {repairButton}
        </div>
      )}
      <Grid
        table={preview.table}
        header={({ key, name }) => (
          <bdi
            class={faultOf(key) ? 'column-name unhealthy' : 'column-name'}
            title={faultOf(key) || undefined}
          >
            {faultOf(key) && <Icon name="warning" />}
            {name}
          </bdi>
        )}
        onPoint={(spot) => link.send({ type: 'spotlight', places: extentsAt(preview, spot) })}
        onActivate={({ row }) =>
          link.send({ type: 'spotlight', places: extentsAt(preview, { row }), reveal: true })
        }
      />
      <footer>
        <ExportButtons table={preview.table} name={findings.title} />
        {isWebAddress(findings.url) && !preview.table.isOneRecord && (
          <CollectButton onClick={() => props.onCollect(saved.id)} />
        )}
        <span class="trailing">
          {!saved.wrapper.machines && (
            <IconButton icon="edit" label={t('Correct or add fields')} text={t('Edit')} onClick={edit} />
          )}
        </span>
      </footer>
    </>
  );
}

function CollectButton({ onClick }: { onClick: () => void }): JSX.Element {
  return (
    <button onClick={onClick}>
      <Icon name="pages" />
      {t('Collect all pages')}
    </button>
  );
}
