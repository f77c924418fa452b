// Lists the page's wrappers and detected lists, and shows the chosen one as a table.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { isWebAddress } from '../../../core/page/addresses.ts';
import type { Findings } from '../../messages.ts';
import { listWrappers } from '../../store/wrappers.ts';
import { formatRecordCount, t } from '../../text.ts';
import { Icon } from '../components/icon.tsx';
import { Notice } from '../components/notice.tsx';
import { PickButton } from '../tab/pick-button.tsx';
import { parseMethodChoice, type MethodChoice, MethodMenu } from '../methods/method-menu.tsx';
import { drawPreview } from '../tab/open-page.ts';
import type { TabLink } from '../tab/tab-link.ts';
import { useLoaded } from '../hooks/use-loaded.ts';
import { type AppliedWrapper, applyWrappers } from './fitting-wrappers.ts';
import { OneRecord } from './one-record.tsx';
import { DetectedTable, WrapperTable } from './tables.tsx';

export interface DataProps {
  link: TabLink;
  findings: Findings;
  onDock?: () => void;
  onTrain: () => void;
  /** Starts a collection with the saved wrapper that has this id, or with the detected list if there is no id. */
  onCollect: (wrapper?: string) => void;
}

/** This takes the place of a wrapper's id when the user chooses the page's own fields. */
const OWN_FIELDS = '';

export function DataView(props: DataProps): JSX.Element | null {
  const { link, findings, onDock } = props;
  // Applying a wrapper writes its profile, so only the parts that the user can edit count as a new revision.
  const revisions = useLoaded(
    async () =>
      (await listWrappers()).map(({ id, savedAt, wrapper }) => `${id} ${savedAt} ${wrapper.name}`).join(),
    [],
    { follows: ['wrappers'], fallback: '' },
  );
  const applied = useLoaded(
    async () => (revisions === undefined ? undefined : revisions ? applyWrappers(link, findings) : []),
    [findings.scan, revisions],
    // New revisions mean a write to the wrappers, which must not blank the table meanwhile.
    { fallback: [], keepsPrevious: true },
  );
  const [choice, setChoice] = useState<{ id: string; among: Findings }>();
  const [method, setMethod] = useState(parseMethodChoice(findings.method));
  const methods = useLoaded(
    async () => (method === 'auto' ? undefined : import('../methods/methods.tsx')),
    [method === 'auto'],
  );
  const chooseMethod = (next: MethodChoice): void => {
    if (next === 'auto' || next === 'compare')
      link.send({ type: 'adopt', scan: findings.scan, method: 'auto' });
    setMethod(next);
  };
  const wantsOwn = choice?.among === findings && choice.id === OWN_FIELDS;
  const usual =
    findings.isUsersChoice || method !== 'auto'
      ? undefined
      : (applied?.find(({ preview, health }) => health.healthy && preview.table.rowCount > 0) ??
        applied?.find(
          ({ saved, preview }) =>
            preview.table.rowCount > 0 || saved.lessons.some(({ url }) => url === findings.url),
        ));
  const current = choice?.among === findings ? applied?.find(({ saved }) => saved.id === choice.id) : usual;
  useEffect(
    () =>
      applied && !wantsOwn
        ? drawPreview(link, findings.scan, current?.saved.wrapper.name ?? '', current?.preview)
        : undefined,
    [link, applied, current, findings, wantsOwn],
  );

  if (!applied) return null;
  const [frame] = findings.frames.filter(isWebAddress);
  const detected = findings.table && (
    <DetectedTable key={`${findings.method} ${findings.chosen}`} {...props} table={findings.table} />
  );
  return (
    <>
      <div class="lists">
        <Choices
          {...props}
          applied={applied}
          current={current}
          wantsOwn={wantsOwn}
          onChoose={(id) => setChoice({ id, among: findings })}
        />
        <MethodMenu choice={method} onChoose={chooseMethod} />
        {(findings.table ?? current) && <PickButton link={link} mode="list" onDock={onDock} class="quiet" />}
      </div>
      {!link.isOutlined.value && (
        <p class="hint">
          {t('The outlines are closed.')}
          <button class="quiet" onClick={() => void link.rescan()}>
            {t('Show them again')}
          </button>
        </p>
      )}
      {frame && findings.table && (
        <p class="hint">
          <span>{t('A frame from {site} was not read.', { site: new URL(frame).host })}</span>
          <OpenFrame address={frame} class="quiet" />
        </p>
      )}
      {current ? (
        <WrapperTable key={current} {...props} applied={current} />
      ) : wantsOwn || (method === 'auto' && !detected && !frame) ? (
        <OneRecord
          {...props}
          otherwise={wantsOwn ? <NoFields {...props} /> : <NoList {...props} frame={frame} />}
          onSaved={() => setChoice(undefined)}
        />
      ) : method === 'auto' ? (
        (detected ?? <NoList {...props} frame={frame} />)
      ) : (
        methods && (
          <methods.Methods link={link} findings={findings} choice={method} onChoose={chooseMethod}>
            {detected}
          </methods.Methods>
        )
      )}
    </>
  );
}

function NoList({ link, onDock, frame }: DataProps & { frame: string | undefined }): JSX.Element {
  const text = frame
    ? t('Part of this page is a frame from {site}, which Gleaner can read only in a tab of its own.', {
        site: new URL(frame).host,
      })
    : t('You can pick the values that you want, or point at a list that Gleaner has missed.');
  return (
    <Notice icon="table" title={t('No list on this page')} text={text}>
      {frame && <OpenFrame address={frame} class="primary" />}
      <PickButton
        link={link}
        mode="value"
        label={t('Pick fields')}
        onDock={onDock}
        class={frame ? '' : 'primary'}
      />
      <PickButton link={link} mode="list" onDock={onDock} />
    </Notice>
  );
}

function NoFields({ link, onDock }: DataProps): JSX.Element {
  return (
    <Notice
      icon="table"
      title={t('This page has no fields of its own')}
      text={t('You can pick the values that you want.')}
    >
      <PickButton link={link} mode="value" label={t('Pick fields')} onDock={onDock} class="primary" />
    </Notice>
  );
}

function Choices({
  link,
  findings: { lists, chosen },
  applied,
  current,
  wantsOwn,
  onChoose,
}: DataProps & {
  wantsOwn: boolean;
  applied: AppliedWrapper[];
  current: AppliedWrapper | undefined;
  onChoose: (id: string) => void;
}): JSX.Element {
  const chip = (
    title: string,
    count: number,
    isChosen: boolean,
    choose: () => void,
    icon?: JSX.Element,
  ): JSX.Element => (
    <button
      class="chip"
      aria-pressed={isChosen}
      disabled={!link.isOutlined.value && !isChosen}
      onClick={choose}
    >
      {icon}
      <bdi>{title}</bdi>
      <span class="count">{isChosen ? formatRecordCount(count) : count.toLocaleString()}</span>
    </button>
  );
  return (
    <div class="chips" role="group" aria-label={t('Lists on this page')}>
      {applied.map((each) =>
        chip(
          each.saved.wrapper.name,
          each.preview.table.rowCount,
          each === current,
          () => onChoose(each.saved.id),
          <Icon name={each.health.healthy ? 'check' : 'warning'} />,
        ),
      )}
      {lists.map(({ title, count }, list) =>
        chip(title, count, !current && !wantsOwn && list === chosen, () =>
          link.send({ type: 'choose', list }),
        ),
      )}
      {lists.length > 0 && chip(t('This page'), 1, wantsOwn, () => onChoose(OWN_FIELDS))}
    </div>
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
