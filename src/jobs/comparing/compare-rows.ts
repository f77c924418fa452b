// Compares the rows that two runs of a collection have stored.

import { identifyRecord } from '../../core/changes/identity.ts';
import { compareRecords, listRecords, type RecordChanges } from '../../core/changes/records.ts';
import type { Table } from '../../core/tables/table.ts';
import type { Batch } from '../model/progress.ts';
import type { WrapperReading } from '../model/reading.ts';
import { TableBuilder, withoutBookkeeping } from '../model/table.ts';
import { withoutPageOverflow } from './spill.ts';

export interface RunTable {
  table: Table;
  /** The keys of the rows that have a problem, whose values cannot be trusted to have changed. */
  doubtful: Set<string>;
}

export async function readRunTable(
  batches: AsyncIterable<Batch>,
  reading: WrapperReading,
): Promise<RunTable> {
  const all: Batch[] = [];
  for await (const batch of batches) all.push(batch);
  const whole = new TableBuilder(reading).build(all);
  const [table, problems] = [withoutBookkeeping(whole), whole.columns[whole.columns.length - 1].cells];
  return {
    table,
    doubtful: new Set(
      listRecords(table)
        .filter((_, row) => problems[row])
        .map((record) => identifyRecord(record)),
    ),
  };
}

/** `isCut` says that the runs end at a limit, past which records slip without being gone. */
export function compareRunTables(before: RunTable, after: RunTable, isCut: boolean): RecordChanges {
  const all = compareRecords(before.table, after.table);
  const changed = all.changed.filter(
    (record) => ![before, after].some(({ doubtful }) => doubtful.has(identifyRecord(record))),
  );
  return isCut ? withoutPageOverflow({ ...all, changed }, before.table, after.table) : { ...all, changed };
}
