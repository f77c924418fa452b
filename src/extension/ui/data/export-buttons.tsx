import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { toTsv } from '../../../core/export/delimited.ts';
import type { Format } from '../../../core/export/formats.ts';
import type { Table } from '../../../core/tables/table.ts';
import { DEFAULT_SETTINGS, readSettings, writeSetting } from '../../store/settings.ts';
import { counted, t } from '../../text.ts';
import { closeFlyoutAround, Flyout } from '../components/buttons.tsx';
import { fileName, saveFile } from '../components/downloads.ts';
import { Icon } from '../components/icon.tsx';
import { toast, toastFailure } from '../components/toasts.tsx';
import { useLoaded } from '../hooks/use-loaded.ts';
import { inWorker } from '../worker/client.ts';

const NAMES: Record<Format, string> = {
  xlsx: 'Excel',
  csv: 'CSV',
  json: 'JSON',
  jsonl: 'JSON Lines',
  xml: 'XML',
};

/** The main button repeats the format that was used last. `name` is for the file. */
export function ExportButtons({ table, name }: { table: Table; name: string }): JSX.Element {
  // Exporting still works if the database does not.
  const settings = useLoaded(() => readSettings().catch(() => undefined), [], { follows: ['settings'] });
  const [chosen, setChosen] = useState<Format>();
  const [isBusy, setBusy] = useState(false);
  const usual = chosen ?? (settings ?? DEFAULT_SETTINGS).exportFormat;

  const save = async (format: Format): Promise<void> => {
    setChosen(format);
    setBusy(true);
    try {
      saveFile(await inWorker('exportTable', table, format), fileName(name, format));
      toast(counted(table.rowCount, 'Exported 1 row', 'Exported {count} rows'));
      await Promise.all([writeSetting('exportFormat', format), writeSetting('hasExported', true)]);
    } catch (error) {
      toastFailure(error);
    } finally {
      setBusy(false);
    }
  };
  const copy = (): void => {
    navigator.clipboard
      .writeText(toTsv(table))
      .then(() => toast(counted(table.rowCount, 'Copied 1 row', 'Copied {count} rows')), toastFailure);
  };

  return (
    <>
      <div class="split">
        <button class="primary" aria-busy={isBusy} onClick={() => isBusy || void save(usual)}>
          <Icon name={isBusy ? 'working' : 'download'} />
          {t('Export {format}', { format: NAMES[usual] })}
        </button>
        <Flyout class="primary square" label={t('Other formats')} face={<Icon name="down" />}>
          {(Object.keys(NAMES) as Format[]).map((format) => (
            <button
              key={format}
              class="quiet menu-item"
              onClick={({ currentTarget }) => {
                closeFlyoutAround(currentTarget);
                void save(format);
              }}
            >
              {NAMES[format]} <span class="count">.{format}</span>
            </button>
          ))}
        </Flyout>
      </div>
      <button title={t('Copy, to paste into a spreadsheet')} onClick={copy}>
        <Icon name="copy" />
        {t('Copy')}
      </button>
    </>
  );
}
