// Every message between the extension's parts. Whoever receives one checks it against its schema here.
import * as v from 'valibot';
import { COLUMN_KINDS } from '../core/tables/table.ts';

const index = v.pipe(v.number(), v.integer(), v.minValue(0));

function message<const Type extends string, Entries extends v.ObjectEntries>(
  type: Type,
  entries: Entries,
): v.ObjectSchema<{ type: v.LiteralSchema<Type, undefined> } & Entries, undefined> {
  return v.object({ type: v.literal(type), ...entries });
}

export const TableSchema = v.pipe(
  v.object({
    rowCount: index,
    columns: v.array(
      v.object({
        key: v.string(),
        name: v.string(),
        kind: v.picklist(COLUMN_KINDS),
        hidden: v.boolean(),
        decimalMark: v.picklist(['.', ',']),
        cells: v.array(v.string()),
      }),
    ),
  }),
  v.check(({ rowCount, columns }) => columns.every(({ cells }) => cells.length === rowCount)),
);

// Between a view (the popup or the side panel) and the content script, over a port of this name.

export const VIEW_PORT = 'view';

export const PICKER_KEYS = ['ArrowUp', 'ArrowLeft', 'ArrowDown', 'ArrowRight', 'Enter', 'Escape'] as const;
export type PickerKey = (typeof PICKER_KEYS)[number];

export const ToPageSchema = v.variant('type', [
  /** Finds and outlines the regions. Unless `afresh`, a page that is outlined already only reports. */
  message('scan', { afresh: v.boolean() }),
  message('choose', { list: index }),
  /** Lights up a row, a column, the cell where they cross, or with neither, nothing. */
  message('spotlight', {
    row: v.optional(index),
    column: v.optional(v.string()),
    reveal: v.optional(v.boolean()),
  }),
  message('pick', { on: v.boolean() }),
  /** A key pressed in the side panel, which has the focus while the pointer is over the page. */
  message('key', { key: v.picklist(PICKER_KEYS) }),
]);
export type ToPage = v.InferOutput<typeof ToPageSchema>;

const FindingsSchema = v.object({
  url: v.string(),
  title: v.string(),
  lists: v.array(v.object({ title: v.string(), count: index })),
  chosen: index,
  /** Of the chosen list; absent if there is none. */
  table: v.optional(TableSchema),
  /** The addresses of frames from other sites, which may hold what the user is after. */
  frames: v.array(v.string()),
});
export type Findings = v.InferOutput<typeof FindingsSchema>;

export const FromPageSchema = v.variant('type', [
  message('found', { findings: FindingsSchema }),
  message('picking', { on: v.boolean() }),
  message('failed', { reason: v.string() }),
  /** The document is a file of this type, shown by the browser. */
  message('not-html', { contentType: v.string() }),
  /** The user has closed the outlines. */
  message('closed', {}),
]);
export type FromPage = v.InferOutput<typeof FromPageSchema>;

// From the popup to a side panel, which answers `true` if it takes the tab over.

export const HandOverSchema = message('hand-over', { windowId: v.number() });
export type HandOver = v.InferOutput<typeof HandOverSchema>;

// To the background worker. A content script runs in a site's process, so it may ask for little.

export const FromContentSchema = v.variant('type', [message('show-table', {})]);

export type WorkerRequest = v.InferOutput<typeof FromContentSchema>;

export interface WorkerReplies {
  /** Whether the browser let a view open. */
  'show-table': boolean;
}
