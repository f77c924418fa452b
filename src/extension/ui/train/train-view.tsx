// Teaching a wrapper: one record to label, the next question, and the table that results.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { shorten } from '../../../core/page/text.ts';
import { applyLayout } from '../../../core/tables/layout.ts';
import type { Table } from '../../../core/tables/table.ts';
import type { Doubt } from '../../../core/wrappers/training/preview.ts';
import { keyOfPath, leavesOf } from '../../../core/wrappers/catalog.ts';
import type { Findings } from '../../messages.ts';
import { followWrites } from '../../store/database.ts';
import { type Draft, siteOf } from '../../store/drafts.ts';
import { layoutKey, readLayout } from '../../store/layouts.ts';
import { t } from '../../text.ts';
import { IconButton } from '../components/buttons.tsx';
import { Grid, type Spot } from '../components/grid.tsx';
import { Notice } from '../components/notice.tsx';
import { OutlinesClosed } from '../components/outlines-closed.tsx';
import { PickButton } from '../components/pick-button.tsx';
import { toastFailure } from '../components/toasts.tsx';
import { drawPreview, openPage, placesAt } from '../open-page.ts';
import type { TabLink } from '../tab-link.ts';
import { useLoaded } from '../use-loaded.ts';
import { FieldHeader } from './field-header.tsx';
import { labelAs, labelAsNew, nameFor, selectionAt, type Selection } from './gestures.ts';
import { CellPrompt, ColumnsPrompt, NamePrompt, QuestionPrompt } from './prompts.tsx';
import { RecordCard } from './record-card.tsx';
import { TrainFooter } from './train-footer.tsx';
import { Trainer } from './trainer.ts';
import '../styles/train.css';

/** What fits on one line of the popup. */
const MAX_SUMMARY_LENGTH = 50;

interface Props {
  link: TabLink;
  findings: Findings;
  onDock?: () => void;
  onSaved: () => void;
}

export function TrainView(props: Props): JSX.Element {
  const { link, findings } = props;
  const loaded = useLoaded(async () => {
    const { url, table, lists, chosen } = findings;
    const open = await openPage(link, findings);
    const name = [siteOf(url).replace(/^www\.|:\d+$/g, ''), lists[chosen]?.title].filter(Boolean).join(' · ');
    return (
      open && {
        trainer: await Trainer.on(open, name || t('Wrapper')),
        detected: table && applyLayout(table, await readLayout(layoutKey(url, table))),
      }
    );
  }, [findings]);
  const trainer = loaded?.trainer;
  useEffect(
    () => trainer && followWrites(['drafts'], () => void trainer.refresh().catch(toastFailure)),
    [trainer],
  );
  if (!link.isOutlined.value) return <OutlinesClosed link={link} text={t('Your draft is kept.')} />;
  if (!loaded) return <Notice icon="working" title={t('Reading the page…')} />;
  return <Workbench key={loaded.trainer.draft.value.id} {...props} {...loaded} />;
}

function Workbench({
  link,
  onDock,
  onSaved,
  trainer,
  detected,
}: Props & { trainer: Trainer; detected: Table | undefined }): JSX.Element {
  const { page, records, scan } = trainer.open;
  const { name, teaching, asks } = trainer.draft.value;
  const preview = trainer.preview.value;
  const [spot, setSpot] = useState<Spot>({ column: asks });
  const [selection, setSelection] = useState<Selection>();
  const [skipped, setSkipped] = useState<string[]>([]);

  const leaves = leavesOf(teaching.fields);
  const armed = leaves.find(({ path }) => keyOfPath(path) === spot.column);
  const nameOfDoubt = ({ path, row }: Doubt): string => `${row} ${keyOfPath(path)}`;
  const doubt =
    armed || selection ? undefined : preview?.doubts.find((each) => !skipped.includes(nameOfDoubt(each)));
  const shown = preview?.rows.some(({ length }) => length > 0)
    ? preview.rows.map((address) => address.at(-1)?.at)
    : records;
  const row = Math.max(0, Math.min(shown.length - 1, doubt?.row ?? spot.row ?? 0));
  const body = page.nodes.findIndex(({ tag }) => tag === 'body');
  const record = shown[row] ?? { start: Math.max(0, body), end: page.nodes.length };
  const rest = (): void => {
    setSelection(undefined);
    setSpot({ row });
  };
  const select = (selected: Selection): void => {
    if (!armed) return setSelection(selected);
    // A field of many values stays armed, so that each of them can be given in turn.
    void labelAs(trainer, selected.at, armed.path).then(() => armed.node.many || rest());
  };

  useEffect(() => drawPreview(link, scan, name, preview), [link, scan, name, preview]);
  useEffect(
    () => link.send({ type: 'spotlight', places: doubt?.options.map(({ at }) => at) ?? [], reveal: true }),
    [link, doubt],
  );
  link.onPicked = (at) => {
    const picked = selectionAt(trainer, at);
    if (armed) select(picked);
    else void labelAsNew(trainer, picked, nameFor(trainer, detected, picked));
  };

  return (
    <>
      {trainer.others.value.map((other) => (
        <p key={other.id} class="hint">
          <span>{t('Your other draft is kept: {fields}', { fields: summarise(other) })}</span>
          <button class="quiet" onClick={() => trainer.switchTo(other.id)}>
            {t('Go back to it')}
          </button>
        </p>
      ))}
      <div class="record-bar">
        {shown.length > 0 && (
          <>
            <IconButton
              icon="back"
              repeats
              label={t('Previous record')}
              disabled={row === 0}
              onClick={() => moveTo(row - 1)}
            />
            <b>{t('Record {number} of {count}', { number: row + 1, count: shown.length })}</b>
            <IconButton
              icon="forward"
              repeats
              label={t('Next record')}
              disabled={row === shown.length - 1}
              onClick={() => moveTo(row + 1)}
            />
          </>
        )}
        <span class="count roomy">{t('Select a value, and name it.')}</span>
        <PickButton link={link} mode="value" onDock={onDock} class="quiet trailing" />
      </div>
      <RecordCard
        page={page}
        record={record}
        marked={preview?.cells.flatMap((column) => column[row] ?? []) ?? []}
        selection={selection}
        onSelect={select}
      />
      {selection ? (
        <NamePrompt trainer={trainer} selection={selection} detected={detected} onDone={rest} />
      ) : armed ? (
        <CellPrompt trainer={trainer} path={armed.path} address={preview?.rows[row] ?? []} onDone={rest} />
      ) : (
        <>
          {doubt && (
            <QuestionPrompt
              trainer={trainer}
              doubt={doubt}
              onDone={() => setSkipped([...skipped, nameOfDoubt(doubt)])}
            />
          )}
          <ColumnsPrompt trainer={trainer} detected={detected} />
        </>
      )}
      {preview ? (
        <Grid
          table={withRowToLabel(preview.table)}
          selected={{ row, column: spot.column }}
          header={({ key }) =>
            leaves.flatMap(({ path, node }) =>
              keyOfPath(path) === key ? <FieldHeader trainer={trainer} path={path} field={node} /> : [],
            )
          }
          onPoint={(pointed) => link.send({ type: 'spotlight', places: placesAt(preview, pointed) })}
          onActivate={(activated) => {
            setSelection(undefined);
            setSpot(activated);
            link.send({ type: 'spotlight', places: placesAt(preview, activated), reveal: true });
          }}
        />
      ) : (
        <p class="empty-preview">{t('Each field that you add fills in here, for every record at once.')}</p>
      )}
      <TrainFooter trainer={trainer} onSaved={onSaved} />
    </>
  );

  function moveTo(next: number): void {
    setSkipped(preview?.doubts.map(nameOfDoubt) ?? []);
    setSelection(undefined);
    setSpot({ ...spot, row: next });
  }
}

/** A site's drafts often share a name, so each is known by its fields. */
function summarise({ name, teaching }: Draft): string {
  return shorten(
    leavesOf(teaching.fields)
      .map(({ node }) => node.name)
      .join(', ') || name,
    MAX_SUMMARY_LENGTH,
  );
}

/** On a page where the wrapper finds nothing, there must still be cells to correct. */
function withRowToLabel(table: Table): Table {
  return table.rowCount > 0
    ? table
    : { rowCount: 1, columns: table.columns.map((column) => ({ ...column, cells: [''] })) };
}
