// The page's lists, and the chosen one as a table.
import type { JSX } from 'preact';
import browser from 'webextension-polyfill';
import { isWebAddress } from '../../../core/page/addresses.ts';
import type { Table } from '../../../core/tables/table.ts';
import type { Findings } from '../../messages.ts';
import { recordCount, t } from '../../text.ts';
import { Grid } from '../components/grid.tsx';
import { Icon } from '../components/icon.tsx';
import { Notice } from '../components/notice.tsx';
import type { TabLink } from '../tab-link.ts';
import { ColumnHeader, ColumnsFlyout } from './columns.tsx';
import { ExportButtons } from './export-buttons.tsx';
import { useLayout } from './use-layout.ts';

interface Props {
  link: TabLink;
  findings: Findings;
  onDock?: () => void;
}

export function DataView(props: Props): JSX.Element {
  const { link, findings } = props;
  const [frame] = findings.frames.filter(isWebAddress);
  if (!findings.table) {
    const text = frame
      ? t('Part of this page is a frame from {site}, which Gleaner can read only in a tab of its own.', {
          site: new URL(frame).host,
        })
      : t('If you can see one, point at one of its items.');
    return (
      <Notice icon="table" title={t('No list on this page')} text={text}>
        {frame && <OpenFrame address={frame} class="primary" />}
        <PickButton {...props} class="" />
      </Notice>
    );
  }
  return (
    <>
      <div class="lists">
        <Lists link={link} findings={findings} />
        <PickButton {...props} class="quiet" />
      </div>
      {!link.isOutlined.value && (
        <p class="hint">
          {t('The outlines are closed.')}
          <button class="quiet" onClick={() => void link.rescan()}>
            {t('Show them again')}
          </button>
        </p>
      )}
      {frame && (
        <p class="hint">
          <span>{t('A frame from {site} was not read.', { site: new URL(frame).host })}</span>
          <OpenFrame address={frame} class="quiet" />
        </p>
      )}
      <TableView key={findings.chosen} link={link} findings={findings} table={findings.table} />
    </>
  );
}

function Lists({ link, findings: { lists, chosen } }: Props): JSX.Element {
  return (
    <div class="chips" role="group" aria-label={t('Lists on this page')}>
      {lists.map(({ title, count }, list) => (
        <button
          key={list}
          class="chip"
          aria-pressed={list === chosen}
          disabled={!link.isOutlined.value && list !== chosen}
          onClick={() => link.send({ type: 'choose', list })}
        >
          <bdi>{title}</bdi>
          <span class="count">{list === chosen ? recordCount(count) : count.toLocaleString()}</span>
        </button>
      ))}
    </div>
  );
}

/** The popup would close at the first click on the page, so picking docks it. */
function PickButton({ link, onDock, class: className }: Props & { class: string }): JSX.Element {
  const isPicking = link.isPicking.value;
  const toggle = (): void => {
    link.send({ type: 'pick', on: !isPicking });
    if (!isPicking) onDock?.();
  };
  return (
    <button class={className} aria-pressed={isPicking} onClick={toggle}>
      <Icon name="pick" />
      {t('Pick a list')}
    </button>
  );
}

function OpenFrame({ address, class: className }: { address: string; class: string }): JSX.Element {
  return (
    <button class={className} title={address} onClick={() => void browser.tabs.create({ url: address })}>
      <Icon name="external" />
      {t('Open the frame in a tab')}
    </button>
  );
}

function TableView({ link, findings, table: detected }: Props & { table: Table }): JSX.Element | null {
  const [table, setLayout] = useLayout(findings.url, detected, link.tab?.incognito ?? true);
  if (!table) return null;
  return (
    <>
      <Grid
        table={table}
        header={(column) => <ColumnHeader table={table} column={column} onChange={setLayout} />}
        onPoint={(spot) => link.send({ type: 'spotlight', ...spot })}
        onActivate={(spot) => link.send({ type: 'spotlight', ...spot, reveal: true })}
      />
      <footer>
        <ExportButtons table={table} name={findings.title} />
        <ColumnsFlyout table={table} onChange={setLayout} />
      </footer>
    </>
  );
}
