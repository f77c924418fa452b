// The tab's page as a view holds it, for wrappers to be learned on and applied to.
import type { Extent, Page } from '../../../core/page/page.ts';
import { parsePage } from '../../../core/page/schema.ts';
import type { Preview } from '../../../core/wrappers/training/preview.ts';
import type { CapturedScan, Findings } from '../../messages.ts';
import { keyOfExample } from '../../store/example-pages.ts';
import type { GridPosition } from '../components/grid.tsx';
import type { TabLink } from './tab-link.ts';
import { inWorker } from '../worker/client.ts';

export interface OpenPage extends Omit<CapturedScan, 'page'> {
  page: Page;
  /** Under which the worker has it. */
  key: string;
}

const opened = new WeakMap<Findings, Promise<OpenPage | undefined>>();

/** Fetching a whole page is dear, so it is done only when a wrapper is at work, and once for each reading. */
export function openPage(link: TabLink, findings: Findings): Promise<OpenPage | undefined> {
  const opening = opened.get(findings) ?? fetchPage(link);
  opened.set(findings, opening);
  return opening;
}

async function fetchPage(link: TabLink): Promise<OpenPage | undefined> {
  const captured = await link.capture();
  if (!captured) return undefined;
  const page = parsePage(JSON.parse(captured.page));
  const key = await keyOfExample(page);
  await inWorker('cachePage', key, page);
  return { ...captured, page, key };
}

/** Draws a preview on the page. With none, Auto's list comes back. */
export function drawPreview(link: TabLink, scan: string, title: string, preview: Preview | undefined): void {
  const result = preview && {
    title,
    count: preview.table.rowCount,
    records: preview.rows.flatMap((address) => address.at(-1)?.at ?? []),
    columns: preview.cells.map((column) => column.flat()),
  };
  link.send({ type: 'show', scan, result });
}

export function extentsAt({ table, rows, cells }: Preview, { row, column }: GridPosition): Extent[] {
  const own = cells[table.columns.findIndex(({ key }) => key === column)];
  if (row === undefined) return own?.flat() ?? [];
  const record = rows[row]?.at(-1)?.at;
  return own?.[row]?.length ? own[row] : record ? [record] : cells.flatMap((each) => each[row] ?? []);
}
