import { listRecords, type RecordChanges, type ShownRecord } from '../../core/changes/records.ts';
import type { Table } from '../../core/tables/table.ts';

/** Records that were only pushed off the last watched page are not gone, and those pulled onto it are not new. */
export function withoutPageOverflow(changes: RecordChanges, before: Table, after: Table): RecordChanges {
  const atEnd = (records: readonly ShownRecord[], table: Table): number => {
    const all = listRecords(table);
    let count = 0;
    while (
      count < records.length &&
      JSON.stringify(records.at(-1 - count)) === JSON.stringify(all.at(-1 - count))
    )
      count++;
    return count;
  };
  const { added, removed } = changes;
  const [pulled, pushed] = [atEnd(added, after), atEnd(removed, before)];
  return {
    ...changes,
    added: added.slice(0, added.length - Math.min(pulled, removed.length - pushed)),
    removed: removed.slice(0, removed.length - Math.min(pushed, added.length)),
  };
}
