// Every method on this page, side by side.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../core/errors.ts';
import { measureAgreement } from '../../../core/regions/agreement.ts';
import { METHOD_NAMES, METHODS, type MethodName } from '../../../core/regions/published/catalog.ts';
import type { DataRecord } from '../../../core/regions/region.ts';
import { t } from '../../text.ts';
import type { TabLink } from '../tab-link.ts';
import { inWorker } from '../worker/client.ts';
import type { Inputs } from '../worker/method-jobs.ts';
import { missingText } from './inputs.tsx';

type Name = MethodName | 'auto';
type Row = { records: DataRecord[]; ms: number } | { fault: string };

const NAMES: Name[] = ['auto', ...METHOD_NAMES];

async function rowOf(name: Name, key: string, inputs: Inputs): Promise<Row> {
  const missing = name === 'auto' ? undefined : missingText(name, inputs);
  if (missing) return { fault: missing };
  return (name === 'auto' ? inWorker('runAuto', key) : inWorker('runPublished', name, key, inputs)).then(
    ({ regions: [records = []], ms }) => ({ records, ms }),
    (error: unknown) => ({ fault: messageOf(error) }),
  );
}

export function Comparison({
  link,
  pageKey,
  inputs,
  onChoose,
}: {
  link: TabLink;
  pageKey: string;
  inputs: Inputs;
  onChoose: (name: Name) => void;
}): JSX.Element {
  const [rows, setRows] = useState<Partial<Record<Name, Row>>>({});
  useEffect(() => {
    const lifetime = new AbortController();
    const runAll = async (): Promise<void> => {
      for (const name of NAMES) {
        const row = await rowOf(name, pageKey, inputs);
        if (lifetime.signal.aborted) return;
        setRows((known) => ({ ...known, [name]: row }));
      }
    };
    void runAll();
    return () => lifetime.abort();
  }, [pageKey]);
  const recordsOf = (row: Row | undefined): DataRecord[] => (row && 'records' in row ? row.records : []);
  const light = (name?: Name): void =>
    link.send({ type: 'spotlight', places: recordsOf(name && rows[name]) });
  return (
    <div class="comparison" onPointerLeave={() => light()}>
      <table>
        <thead>
          <tr>
            {[t('Method'), t('Records'), t('Time'), t('Agreement with Auto')].map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {NAMES.map((name) => {
            const row = rows[name];
            const agreement = measureAgreement(recordsOf(row), recordsOf(rows.auto));
            return (
              <tr key={name} onPointerEnter={() => light(name)} onFocusIn={() => light(name)}>
                <th scope="row">
                  <button class="quiet" onClick={() => onChoose(name)}>
                    {name === 'auto' ? t('Auto') : METHODS[name].title}
                  </button>
                </th>
                {!row || 'fault' in row ? (
                  <td colSpan={3} class="count">
                    {row?.fault ?? '…'}
                  </td>
                ) : (
                  <>
                    <td>{row.records.length.toLocaleString()}</td>
                    <td>{t('{count} ms', { count: Math.ceil(row.ms) })}</td>
                    <td>
                      <span class="bar" style={{ '--share': agreement }} />
                      {agreement.toLocaleString(undefined, { style: 'percent' })}
                    </td>
                  </>
                )}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
