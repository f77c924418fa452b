import { useMemo, useState } from 'preact/hooks';
import { applyLayout, type Layout } from '../../../core/tables/layout.ts';
import type { Table } from '../../../core/tables/table.ts';
import { layoutKey, layouts, overlayLayout, readLayout } from '../../store/layouts.ts';
import { t } from '../../text.ts';
import { toast, toastFailure } from '../components/toasts.tsx';
import { useLoaded } from '../use-loaded.ts';

/** The table as the user arranged it, once that is known. A private window's arrangement is not stored. */
export function useLayout(
  url: string,
  table: Table,
  isPrivate: boolean,
): [Table | undefined, (layout: Layout) => void] {
  const key = layoutKey(url, table);
  // The table is still of use if the database is not.
  const stored = useLoaded(() => readLayout(key).catch((): Layout => []), [key], { follows: ['layouts'] });
  // A change shows at once, and gives way when the stored layout is next read.
  const [own, setOwn] = useState<{ layout: Layout; over: Layout | undefined }>();
  const layout = own && (isPrivate || own.over === stored) ? own.layout : stored;
  const change = (changed: Layout): void => {
    setOwn({ layout: changed, over: stored });
    if (changed.length === 0 && layout?.length) toast(t('Columns reset'), { undo: () => change(layout) });
    if (!isPrivate)
      layouts
        .change(key, (old = []) => (changed.length > 0 ? overlayLayout(old, changed) : undefined))
        .catch(toastFailure);
  };
  return [useMemo(() => layout && applyLayout(table, layout), [table, layout]), change];
}
