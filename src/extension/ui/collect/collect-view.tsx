// "Collect all pages" in the popup and the side panel: the set-up, and then the run.

import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { type Collection, isCollection } from '../../../jobs/model/job.ts';
import { openDashboard } from '../../dashboard-links.ts';
import {
  type CollectDraft,
  readCollectDraft,
  DEFAULT_LIMITS,
  writeCollectDraft,
} from '../../store/collect-draft.ts';
import { t } from '../../text.ts';
import { Grid } from '../components/grid.tsx';
import { Icon } from '../components/icon.tsx';
import { Notice } from '../components/notice.tsx';
import { toastFailure } from '../components/toasts.tsx';
import { ExportButtons } from '../data/export-buttons.tsx';
import { useLoaded } from '../hooks/use-loaded.ts';
import { readStatus } from '../watch/status.tsx';
import { RunStatus } from './run-status.tsx';
import { type CollectProps, SetUp } from './set-up.tsx';
import { useJob, useRows } from './use-job.ts';

export function CollectView(props: CollectProps): JSX.Element | null {
  const { link, findings, onBack } = props;
  const tabId = link.tab?.id ?? browser.tabs.TAB_ID_NONE;
  const stored = useLoaded(
    async () => (await readCollectDraft(tabId)) ?? { url: findings.url, limits: DEFAULT_LIMITS },
    [tabId],
  );
  const [changed, setChanged] = useState<CollectDraft>();
  const draft = changed ?? stored;
  // This view is open again, so no later grant need open it.
  useEffect(
    () =>
      void (stored?.isAsking && writeCollectDraft(tabId, { ...stored, isAsking: false }).catch(toastFailure)),
    [stored],
  );
  const change = (next: CollectDraft): void => {
    setChanged(next);
    writeCollectDraft(tabId, next).catch(toastFailure);
  };
  const back = (): void => void writeCollectDraft(tabId, undefined).then(onBack, toastFailure);
  if (link.tab?.incognito) return <Notice icon="lock" title={t('Nothing is saved in a private window')} />;
  if (!draft) return null;
  return draft.started ? (
    <Running id={draft.started} onBack={back} />
  ) : (
    <SetUp {...props} onBack={back} draft={draft} onChange={change} />
  );
}

function Running({ id, onBack }: { id: string; onBack: () => void }): JSX.Element {
  const job = useJob(id);
  const back = (
    <button class="quiet trailing" onClick={onBack}>
      {t('Back to this page')}
    </button>
  );
  if (!job || !isCollection(job))
    return (
      <Notice icon="working" title={t('Starting…')}>
        {back}
      </Notice>
    );
  return <RunView collection={job}>{back}</RunView>;
}

function RunView({
  collection,
  children,
}: {
  collection: Collection;
  children: ComponentChildren;
}): JSX.Element {
  const rows = useRows(collection);
  const hasRows = rows !== undefined && rows.table.rowCount > 0;
  return (
    <>
      <RunStatus collection={collection} />
      {hasRows ? (
        <Grid table={rows.table} />
      ) : (
        <Notice icon="table" title={t('No rows yet')} text={t('The run goes on if you close this.')} />
      )}
      <footer>
        {hasRows && readStatus(collection) !== 'running' && (
          <ExportButtons table={rows.table} name={collection.name} />
        )}
        <button onClick={() => openDashboard('collections', collection.id)}>
          <Icon name="external" />
          {t('Open the table')}
        </button>
        {children}
      </footer>
    </>
  );
}
