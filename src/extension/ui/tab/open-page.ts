// Fetches the tab's page into a view and its worker, so that wrappers can be learned on it and applied to it.
import type { Extent, Page } from '../../../core/page/page.ts';
import { parsePage } from '../../../core/page/schema.ts';
import type { Preview } from '../../../core/wrappers/training/preview.ts';
import type { CapturedScan, Findings } from '../../messages.ts';
import { getExampleKey } from '../../store/example-pages.ts';
import type { GridPosition } from '../components/grid.tsx';
import type { TabLink } from './tab-link.ts';
import { inWorker } from '../worker/client.ts';

export interface OpenPage extends Omit<CapturedScan, 'page'> {
  page: Page;
  /** The worker caches the page under this key. */
  key: string;
}

const opened = new WeakMap<Findings, Promise<OpenPage | undefined>>();

/** Transferring a whole page is slow, so it happens only when a view needs it, and once for each report of a scan. */
export function openPage(link: TabLink, findings: Findings): Promise<OpenPage | undefined> {
  const opening = opened.get(findings) ?? fetchPage(link);
  opened.set(findings, opening);
  return opening;
}

async function fetchPage(link: TabLink): Promise<OpenPage | undefined> {
  const captured = await link.capture();
  if (!captured) return undefined;
  const page = parsePage(JSON.parse(captured.page));
  const key = await getExampleKey(page);
  await inWorker('cachePage', key, page);
  return { ...captured, page, key };
}

/** Draws a preview on the page. Without a preview, it restores Auto's list. */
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
