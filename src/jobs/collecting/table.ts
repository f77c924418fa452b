// A run's batches as the rows of a table.

import { compareRecords, type RecordChanges } from '../../core/changes/records.ts';
import { type Data, type Table, uniqueNames } from '../../core/tables/table.ts';
import type { CatalogNode } from '../../core/wrappers/model/catalog.ts';
import { buildTableFromData } from '../../core/wrappers/rows.ts';
import type { Plan } from './plan.ts';
import type { Batch } from './progress.ts';
import { recordFields } from '../../core/wrappers/records.ts';

/** The listing's fields, the details, and then Gleaner's own two. */
function catalogOfPlan({ wrapper, details }: Plan): CatalogNode[] {
  const fields = [...recordFields(wrapper.fields), ...(details?.wrapper.fields ?? [])];
  const [page, problem] = uniqueNames([...fields.map(({ name }) => name), 'Page', 'Problem']).slice(-2);
  return [...fields, { name: page, type: 'link', many: false }, { name: problem, type: 'text', many: false }];
}

/** Makes tables that all have the same columns, whatever batches they are of. */
export class TableBuilder {
  private readonly catalog: CatalogNode[];

  constructor(private readonly plan: Plan) {
    this.catalog = catalogOfPlan(plan);
  }

  /** The column of problems is hidden if there is none, unless more batches are to follow. */
  tableOf(batches: readonly Batch[], isPart = false): Table {
    const [page, problem] = this.catalog.slice(-2).map(({ name }) => name);
    const records = batches.flatMap((batch) =>
      batch.records.map((data): Data => ({
        ...data,
        [page]: batch.source,
        ...(batch.problem ? { [problem]: batch.problem } : {}),
      })),
    );
    const table = buildTableFromData(records, this.catalog, this.plan.locale);
    const last = table.columns[table.columns.length - 1];
    last.hidden = !isPart && !last.cells.some(Boolean);
    return table;
  }
}

/** What differs between two runs' tables, leaving aside which page a record is on. */
export function differencesBetween(before: Table, after: Table): RecordChanges {
  const [old, now] = [before, after].map((table) => ({ ...table, columns: table.columns.slice(0, -2) }));
  return compareRecords(old, now);
}
