// The form before a run: the way to the next page, the details, and the limits.

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isWebAddress, siteOfUrl } from '../../../core/page/addresses.ts';
import { applyLayout } from '../../../core/tables/layout.ts';
import type { Wrapper } from '../../../core/wrappers/model/wrapper.ts';
import { keepShownColumns } from '../../../core/wrappers/shown-columns.ts';
import type { Findings } from '../../messages.ts';
import type { CollectDraft } from '../../store/collect-draft.ts';
import { layoutKey, readLayout } from '../../store/layouts.ts';
import { wrappers } from '../../store/wrappers.ts';
import { counted, t } from '../../text.ts';
import { IconButton } from '../components/buttons.tsx';
import { Icon } from '../components/icon.tsx';
import { Notice } from '../components/notice.tsx';
import { toastFailure } from '../components/toasts.tsx';
import { useLoaded } from '../hooks/use-loaded.ts';
import { openPage, type OpenPage } from '../tab/open-page.ts';
import type { TabLink } from '../tab/tab-link.ts';
import { usePicked } from '../tab/use-picked.ts';
import { allow } from '../watch/requests.ts';
import { inWorker } from '../worker/client.ts';
import type { ListingSetUp } from '../worker/collect-tasks.ts';
import { detailLinks, buildDetailReading } from './details.ts';
import { FieldChoice } from './field-choice.tsx';
import { LimitsEditor } from './limits.tsx';
import { NextPageRow } from './next-page-row.tsx';
import { startCollection } from './requests.ts';

export interface CollectProps {
  link: TabLink;
  findings: Findings;
  onDock?: () => void;
  onBack: () => void;
}

type SetUpProps = CollectProps & { draft: CollectDraft; onChange: (draft: CollectDraft) => void };

async function wrapperOf({ findings, draft }: SetUpProps, open: OpenPage): Promise<Wrapper | undefined> {
  if (draft.wrapper !== undefined) return (await wrappers.get(draft.wrapper))?.wrapper;
  const { table, url } = findings;
  return (
    table &&
    inWorker(
      'listWrapper',
      open.key,
      open.records,
      applyLayout(table, await readLayout(layoutKey(url, table))),
      open.sources,
    )
  );
}

export function SetUp(props: SetUpProps): JSX.Element {
  const { link, findings, draft, onChange, onBack } = props;
  const source = useLoaded(async () => {
    const open = await openPage(link, findings);
    const wrapper = open && (await wrapperOf(props, open));
    return open && wrapper ? { key: open.key, wrapper } : null;
  }, [findings.scan]);
  const listing = useLoaded(
    async () => source && inWorker('setUpListing', source.key, source.wrapper, draft.control),
    [source, draft.control],
    // The form keeps its state while another next-page control is tried.
    { fallback: null, keepsPrevious: true },
  );
  usePicked(link, (at) => {
    link.send({ type: 'pick', mode: 'nothing' });
    if (source)
      inWorker('controlPickedAt', source.key, at).then(
        (control) => onChange({ ...draft, control }),
        toastFailure,
      );
  });
  if (listing) return <Form {...props} listing={listing} />;
  if (listing === undefined) return <Notice icon="working" title={t('Looking for the next page…')} />;
  return (
    <Notice icon="warning" title={t('There is no list to collect here')}>
      <button onClick={onBack}>{t('Back')}</button>
    </Notice>
  );
}

function Form(props: SetUpProps & { listing: ListingSetUp }): JSX.Element {
  const { link, findings, draft, listing, onChange, onBack } = props;
  const [name, setName] = useState(draft.link ?? listing.links[0]);
  // However often it is submitted, this form starts one collection.
  const [id] = useState(() => crypto.randomUUID());
  const [isAsking, setAsking] = useState(false);
  const loaded = useLoaded(
    async () =>
      draft.link && !isAsking
        ? { link: draft.link, found: await buildDetailReading(listing, draft.link) }
        : undefined,
    [draft.link, isAsking],
  );
  const found = loaded?.link === draft.link ? loaded?.found : undefined;
  const details =
    found && 'table' in found ? { ...found, table: applyLayout(found.table, draft.layout ?? []) } : undefined;
  const urls = [
    findings.url,
    ...(listing.control && isWebAddress(listing.control.url) ? [listing.control.url] : []),
  ];

  const addDetails = (): void => {
    setAsking(true);
    onChange({ ...draft, link: name, layout: undefined, isAsking: true });
    allow([...urls, ...detailLinks(listing, name)])
      .then(
        (isGranted) =>
          onChange({ ...draft, link: isGranted ? name : undefined, layout: undefined, isAsking: false }),
        toastFailure,
      )
      .finally(() => setAsking(false));
  };
  const start = (event: Event): void => {
    event.preventDefault();
    const wrapper = details && keepShownColumns(details.table, details.wrapper);
    const joined =
      details && draft.link && wrapper?.fields.length
        ? { link: draft.link, wrapper, inTab: details.inTab }
        : undefined;
    const request = {
      id,
      name: findings.title || siteOfUrl(findings.url),
      tabId: link.tab?.id,
    };
    const plan = {
      ...listing.plan,
      reading: { ...listing.plan.reading, details: joined },
      limits: draft.limits,
    };
    link.send({ type: 'veil', on: true });
    onChange({ ...draft, isAsking: true, started: request.id });
    startCollection(request, plan, [...urls, ...detailLinks(listing, joined?.link)]).then(
      (isStarted) => onChange({ ...draft, isAsking: false, started: isStarted ? request.id : undefined }),
      toastFailure,
    );
  };

  return (
    <form class="watch-form" onSubmit={start}>
      <div class="watch-body">
        {draft.wrapper === undefined && listing.records.length < (findings.table?.rowCount ?? 0) && (
          <p class="fault" role="alert">
            {t(
              'Only {found} of the {count} records fit one pattern. Under Train you can teach it the others.',
              { found: listing.records.length, count: findings.table?.rowCount ?? 0 },
            )}
          </p>
        )}
        <NextPageRow {...props} />
        {listing.links.length > 0 && (
          <div class="row">
            <span class="count lead">{t('Details')}</span>
            <select
              class="text-input"
              aria-label={t("The link to each record's page")}
              value={name}
              disabled={draft.link !== undefined}
              onChange={({ currentTarget }) => setName(currentTarget.value)}
            >
              {listing.links.map((each) => (
                <option key={each} value={each}>
                  {t('by following “{name}”', { name: each })}
                </option>
              ))}
            </select>
            {draft.link === undefined ? (
              <button type="button" onClick={addDetails}>
                <Icon name="add" />
                {t('Add details')}
              </button>
            ) : (
              <IconButton
                icon="close"
                label={t('Leave the details out')}
                onClick={() => onChange({ ...draft, link: undefined })}
              />
            )}
          </div>
        )}
        {draft.link !== undefined && !details && (
          <p class={found ? 'now fault' : 'now count'} role="status">
            {found && 'fault' in found ? found.fault : t('Opening a few of those pages…')}
          </p>
        )}
        {details && (
          <FieldChoice table={details.table} onChange={(layout) => onChange({ ...draft, layout })} />
        )}
        <LimitsEditor limits={draft.limits} onChange={(limits) => onChange({ ...draft, limits })} />
      </div>
      <footer>
        <button class="primary" disabled={draft.link !== undefined && !details}>
          {t('Start collecting')}
        </button>
        <button type="button" onClick={onBack}>
          {t('Back')}
        </button>
        <span class="count centred">
          {counted(listing.records.length, '1 record on this page', '{count} records on this page')}
        </span>
      </footer>
    </form>
  );
}
