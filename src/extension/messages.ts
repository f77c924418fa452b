// Defines the messages between the extension's parts. The receiver validates each one against its schema.
import * as v from 'valibot';
import { MarkSchema } from '../core/changes/mark-schema.ts';
import type { Mark } from '../core/changes/marks.ts';
import { COLUMN_KINDS } from '../core/tables/table.ts';

const index = v.pipe(v.number(), v.integer(), v.minValue(0));

const ExtentSchema = v.object({ start: index, end: index, from: v.optional(index), to: v.optional(index) });
const Extents = v.array(ExtentSchema);

const RecordSchema = v.object({
  start: index,
  end: index,
  more: v.optional(v.pipe(Extents, v.readonly())),
  group: v.optional(ExtentSchema),
});

function message<const Type extends string, Entries extends v.ObjectEntries>(
  type: Type,
  entries: Entries,
): v.ObjectSchema<{ type: v.LiteralSchema<Type, undefined> } & Entries, undefined> {
  return v.object({ type: v.literal(type), ...entries });
}

const TableSchema = v.pipe(
  v.object({
    rowCount: index,
    columns: v.array(
      v.object({
        key: v.string(),
        name: v.string(),
        kind: v.picklist(COLUMN_KINDS),
        hidden: v.boolean(),
        decimalMark: v.picklist(['.', ',']),
        isDayFirst: v.optional(v.boolean()),
        cells: v.array(v.string()),
      }),
    ),
  }),
  v.check(({ rowCount, columns }) => columns.every(({ cells }) => cells.length === rowCount)),
);

// These messages pass between a view (the popup or the side panel) and the content script, over a port of this name.

export const VIEW_PORT = 'view';

export const PICKER_KEYS = ['ArrowUp', 'ArrowLeft', 'ArrowDown', 'ArrowRight', 'Enter', 'Escape'] as const;
export type PickerKey = (typeof PICKER_KEYS)[number];

const PickModeSchema = v.picklist(['nothing', 'list', 'value', 'part', 'control']);
export type PickMode = v.InferOutput<typeof PickModeSchema>;

/** Tells the content script where a wrapper found its records, and each column's values. */
const ResultSchema = v.object({
  title: v.string(),
  count: index,
  records: Extents,
  columns: v.array(Extents),
});
export type WrapperHighlights = v.InferOutput<typeof ResultSchema>;

export const ToPageSchema = v.variant('type', [
  /** Finds and outlines the regions. Unless `afresh` is set, a page that is outlined already reports its last scan. */
  message('scan', { afresh: v.boolean(), template: v.optional(v.pipe(v.array(v.number()), v.readonly())) }),
  message('choose', { list: index }),
  /**
   * Asks for the page, with its layout and styles if `looks` is set. Every open view gets the reply, which repeats the
   * `id`.
   */
  message('capture', { id: v.string(), looks: v.boolean() }),
  /** Shows a published method's regions in place of Auto's. Without `regions`, it restores Auto's. */
  message('adopt', {
    scan: v.string(),
    method: v.string(),
    regions: v.optional(v.array(v.array(RecordSchema))),
  }),
  /** Hides the outlines temporarily. If the view closes meanwhile, they are removed. */
  message('veil', { on: v.boolean() }),
  /** Draws a wrapper's result in place of the chosen list, if it is for the current scan. */
  message('show', { scan: v.string(), result: v.optional(ResultSchema) }),
  /**
   * Highlights `places` if they are given, and otherwise a row of the chosen list, a column, or the cell where they
   * cross.
   */
  message('spotlight', {
    row: v.optional(index),
    column: v.optional(v.string()),
    places: v.optional(Extents),
    reveal: v.optional(v.boolean()),
  }),
  message('pick', { mode: PickModeSchema }),
  /** Forwards a key from the side panel, which has the focus while the pointer is over the page. */
  message('key', { key: v.picklist(PICKER_KEYS) }),
]);
export type ToPage = v.InferOutput<typeof ToPageSchema>;

const FindingsSchema = v.object({
  /** Identifies this scan of the page. Node indexes are valid only within one scan. */
  scan: v.string(),
  url: v.string(),
  title: v.string(),
  lists: v.array(v.object({ title: v.string(), count: index })),
  chosen: index,
  isUsersChoice: v.boolean(),
  /** Names the method that found the lists. */
  method: v.string(),
  /** Holds the chosen list's table. It is absent if the page has no list. */
  table: v.optional(TableSchema),
  explanation: v.optional(
    v.object({
      rivals: index,
      aspects: v.array(
        v.object({
          aspect: v.picklist(['bulk', 'content', 'regularity', 'surroundings', 'layout', 'rivalry']),
          effect: v.number(),
        }),
      ),
      textShare: v.number(),
      likeness: v.number(),
    }),
  ),
  /** Lists the addresses of frames from other sites, which cannot be read but may hold what the user wants. */
  frames: v.array(v.string()),
});
export type Findings = v.InferOutput<typeof FindingsSchema>;

const CapturedSchema = v.object({
  scan: v.string(),
  /** Holds a Page as JSON, because a string crosses a port faster than an object does. */
  page: v.string(),
  /** `records` are those of the chosen list. `sources` says where each column's first cells came from. */
  records: Extents,
  sources: v.array(v.object({ column: v.string(), cells: v.array(v.nullable(ExtentSchema)) })),
});
export type CapturedScan = v.InferOutput<typeof CapturedSchema>;

export const FromPageSchema = v.variant('type', [
  message('found', { findings: FindingsSchema }),
  message('captured', { id: v.string(), captured: v.optional(CapturedSchema) }),
  message('picking', { mode: PickModeSchema }),
  message('picked', { at: ExtentSchema }),
  message('failed', { reason: v.string() }),
  /** The document is a file of this type, shown by the browser. */
  message('not-html', { contentType: v.string() }),
  /** The user has closed the outlines. */
  message('closed', {}),
]);
export type FromPage = v.InferOutput<typeof FromPageSchema>;

// The popup sends this to a side panel, which answers `true` if it takes the tab over.

export const HandOverSchema = message('hand-over', { windowId: v.number() });
export type HandOver = v.InferOutput<typeof HandOverSchema>;

// A view sends these to the visit script of a remembered page, which answers with the visit's state.

export const ToVisitSchema = v.variant('type', [
  message('state', {}),
  message('repaint', {}),
  /** Highlights an alert's changes in place of the visit's own. The site need not be remembered. */
  message('mark', { groups: v.array(v.array(MarkSchema)) }),
  message('reveal', { marks: v.pipe(v.array(MarkSchema), v.nonEmpty()) }),
]);
export type ToVisit = v.InferOutput<typeof ToVisitSchema>;

export const VisitStateSchema = v.object({ url: v.string(), version: v.string() });
export type VisitState = v.InferOutput<typeof VisitStateSchema>;

// To the background worker. A content script runs in a site's process, so it may ask only about its own origin.

export const FromContentSchema = v.variant('type', [
  message('show-table', {}),
  /** `page` is a Page as JSON. */
  message('visit', { page: v.string(), isReload: v.boolean() }),
  message('remark', VisitStateSchema.entries),
  message('looked', VisitStateSchema.entries),
]);

export const FromViewSchema = v.variant('type', [
  message('remember', { sites: v.array(v.string()), on: v.boolean() }),
  // Jobs, edits and actions are checked by the worker, with schemas that a content script need not carry.
  /** `tabId` is the tab that shows a collection's listing now. */
  message('add-jobs', { jobs: v.array(v.unknown()), tabId: v.optional(v.number()) }),
  message('edit-job', { id: v.string(), edit: v.unknown() }),
  message('act-on-jobs', { ids: v.array(v.string()), action: v.string() }),
  message('delete-jobs', { ids: v.array(v.string()) }),
  message('act-on-alerts', {
    ids: v.array(v.string()),
    action: v.picklist(['open', 'read', 'retry']),
  }),
  /** Reads a few of these pages, in the way that shows their data. `wrapper` says what that is, if it is known. */
  message('sample-pages', { urls: v.array(v.string()), wrapper: v.optional(v.unknown()) }),
  /** A view has changed what is stored, as by restoring a backup, so schedules and scripts must be read afresh. */
  message('reconcile', {}),
]);

export type WorkerRequest = v.InferOutput<typeof FromContentSchema | typeof FromViewSchema>;
export type RequestOf<Type> = Extract<WorkerRequest, { type: Type }>;

/** The snapshot that a visit was saved as, and what to mark on the page. */
export interface Marking {
  version: string;
  groups: Mark[][];
}

export interface WorkerReplies {
  /** Whether the browser let a view open. */
  'show-table': boolean;
  visit: Marking;
  remark: Marking;
  looked: void;
  remember: void;
  'add-jobs': void;
  'edit-job': void;
  'act-on-jobs': void;
  'delete-jobs': void;
  'act-on-alerts': void;
  /** Each page is a Page as JSON. */
  'sample-pages': { pages: { url: string; page: string }[]; inTab: boolean };
  reconcile: void;
}
