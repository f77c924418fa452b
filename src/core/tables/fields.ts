// Takes a list's records apart, top down, into fields: the raw material of columns.
import { mostCommon, shareOf } from '../iterables.ts';
import { isImage, isLink } from '../page/addresses.ts';
import { type CarriedType, CARRIERS } from '../page/attribute-values.ts';
import type { NodeId, Page, PageNode, Span } from '../page/page.ts';
import { BLOCK_TAGS } from '../page/tags.ts';
import { findShown, spanOf } from '../page/tree.ts';
import { STEPS_PER_YIELD, type Task } from '../task.ts';
import { Aligner, type AlignedSlot } from './alignment.ts';
import { fold } from './folding.ts';
import { readGrid } from './grid.ts';
import type { DecimalMark } from '../values/amounts.ts';
import { GROUP, hasWords, type RecordPart, PartReader } from './parts.ts';
import { isOneValue, textOfValue } from './value-boundaries.ts';

export interface TableField {
  type: 'text' | CarriedType;
  /** These are the kinds of the parts from the record down to the field. */
  path: readonly string[];
  /** This is the table header above it. */
  header: string;
  /** This is the label beside it in the records. */
  caption: string;
  cells: string[];
  /** This says where each cell came from. */
  sources: (Span | undefined)[];
}

type Context = Pick<TableField, 'path' | 'header' | 'caption'>;

/** A passage's links are incidental, so it gets a link column only if this share of its records have one. */
const MIN_LINKED_SHARE = 0.5;

/** Bounds the memory of a list whose records have nothing in common; what is left over stays in one piece. */
const MAX_FIELDS = 300;

export function* findFields(page: Page, records: readonly Span[], mark: DecimalMark): Task<TableField[]> {
  const reader = yield* PartReader.for(page, records);
  const splitter = new Splitter(page, reader, mark);
  const grid = yield* readGrid(page, records);
  if (!grid) yield* splitter.split(yield* readAll(reader, records), { path: [], header: '', caption: '' });
  for (const [position, { header, cells }] of (grid ?? []).entries()) {
    const slot = yield* readAll(
      reader,
      cells.map((cell) => (cell === undefined ? undefined : spanOf(page, cell))),
    );
    yield* splitter.split(
      slot.map((part) => part?.children[0]),
      { path: [`column ${header || position}`], header, caption: '' },
    );
  }
  return splitter.fields;
}

function* readAll(reader: PartReader, spans: readonly (Span | undefined)[]): Task<AlignedSlot> {
  const slot: AlignedSlot = [];
  for (const span of spans) {
    yield;
    slot.push(span && reader.read(span));
  }
  return slot;
}

class Splitter {
  readonly fields: TableField[] = [];
  private readonly aligner = new Aligner();

  constructor(
    private readonly page: Page,
    private readonly reader: PartReader,
    private readonly mark: DecimalMark,
  ) {}

  /** Recurses no deeper than parts do. */
  *split(slot: AlignedSlot, outer: Context): Task<void> {
    const parts = slot.filter((part) => part !== undefined);
    if (parts.every(({ isCaption }) => isCaption)) return;
    const kind = mostCommon(parts.map((part) => part.kind)) ?? '';
    const caption = mostCommon(parts.map((part) => part.caption)) || outer.caption;
    const context = { ...outer, caption, path: kind === GROUP ? outer.path : [...outer.path, kind] };
    if (this.isWhole(parts, context)) {
      yield* this.addWhole(slot, parts, context);
      return;
    }
    const own = (test: (node: PageNode) => boolean): (NodeId | undefined)[] =>
      slot.map((part) =>
        part && part.tag !== GROUP && test(this.page.nodes[part.start]) ? part.start : undefined,
      );
    yield* this.addAddresses('link', own(isLink), context);
    yield* this.addAddresses('image', own(isImage), context);
    const lists = fold(
      this.reader,
      this.page,
      slot.map((part) => part?.children ?? []),
    );
    const aligned = yield* this.aligner.align(lists.map((children) => this.foldExcess(children)));
    if (!aligned) yield* this.addWhole(slot, parts, context);
    for (const child of aligned ?? []) yield* this.split(child, context);
  }

  /** Alignment is quadratic in the number of children, so those that could not have fields of their own are one part. */
  private foldExcess(children: readonly RecordPart[]): readonly RecordPart[] {
    if (children.length <= MAX_FIELDS) return children;
    return [...children.slice(0, MAX_FIELDS), this.reader.group(children.slice(MAX_FIELDS), '#excess')];
  }

  private isWhole(parts: readonly RecordPart[], { path, header }: Context): boolean {
    if (this.fields.length >= MAX_FIELDS || parts.some(({ tag, kind }) => tag === GROUP && kind !== GROUP))
      return true;
    // Under a header, a cell is one value unless it has lines or named pieces of its own.
    const isPlain = (part: RecordPart): boolean =>
      part.texts <= 1 ||
      findShown(
        this.page,
        { start: part.start + 1, end: part.end },
        ({ tag, attributes }) => BLOCK_TAGS.has(tag) || attributes.class !== undefined,
      ).length === 0;
    if (header && path.length === 2 && parts.every(isPlain)) return true;
    const isRecord = path.length <= 1;
    if (parts.every(({ texts }) => texts === 0)) return parts.every(({ children }) => children.length <= 1);
    return isOneValue(this.page, parts, isRecord);
  }

  private *addWhole(slot: AlignedSlot, parts: readonly RecordPart[], context: Context): Task<void> {
    const cells: string[] = [];
    for (const [row, part] of slot.entries()) {
      if (row % STEPS_PER_YIELD === 0) yield;
      cells.push(part ? textOfValue(this.page, part, this.mark) : '');
    }
    // Names further down say what the value is as well as the slot's own do.
    const path = [...context.path];
    for (let inner = parts[0]; inner.children.length > 0 && inner.texts <= 1;) {
      inner = inner.children.find(({ texts }) => texts > 0) ?? inner.children[0];
      path.push(inner.kind);
    }
    if (context.header ? cells.some(Boolean) : cells.some(hasWords))
      this.fields.push({ ...context, path, type: 'text', cells, sources: slot });
    const isPassage = parts.some(({ texts }) => texts > 1);
    for (const [type, test] of [
      ['link', isLink],
      ['image', isImage],
    ] as const) {
      const found = slot.map((part) => (part ? findShown(this.page, part, test) : []));
      const share = found.filter(({ length }) => length > 0).length / parts.length;
      const isList =
        type === 'link' &&
        !context.header &&
        shareOf(found, ({ length }) => length > 1) > 1 - MIN_LINKED_SHARE;
      if ((!isPassage || share >= MIN_LINKED_SHARE || context.header) && !isList)
        yield* this.addAddresses(
          type,
          found.map(([first]) => first),
          { ...context, path },
        );
    }
  }

  private *addAddresses(
    type: 'link' | 'image',
    ids: readonly (NodeId | undefined)[],
    context: Context,
  ): Task<void> {
    const cells: string[] = [];
    for (const [row, id] of ids.entries()) {
      if (row % STEPS_PER_YIELD === 0) yield;
      cells.push(id === undefined ? '' : CARRIERS[type].read(this.page, id));
    }
    if (cells.some(Boolean))
      this.fields.push({
        ...context,
        type,
        cells,
        sources: ids.map((id) => (id === undefined ? undefined : spanOf(this.page, id))),
      });
  }
}
