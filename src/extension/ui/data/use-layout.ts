import { useEffect, useMemo, useState } from 'preact/hooks';
import { arrange, type Layout } from '../../../core/tables/layout.ts';
import type { Table } from '../../../core/tables/table.ts';
import { layoutKey, readLayout, writeLayout } from '../../store/layouts.ts';
import { toastFailure } from '../components/toasts.tsx';

/** The table as the user arranged it, once that is known. A private window's arrangement is not stored. */
export function useLayout(
  url: string,
  table: Table,
  isPrivate: boolean,
): [Table | undefined, (layout: Layout) => void] {
  const key = layoutKey(url, table);
  const [layout, setLayout] = useState<Layout>();
  useEffect(() => {
    // The table is still of use if the database is not.
    readLayout(key).then(setLayout, () => setLayout([]));
  }, [key]);
  const change = (changed: Layout): void => {
    setLayout(changed);
    if (!isPrivate) writeLayout(key, changed).catch(toastFailure);
  };
  return [useMemo(() => layout && arrange(table, layout), [table, layout]), change];
}
