// Reduces raw fields to the ones worth a column: no labels in values, no halves, no copies.
import { mostCommon, groupBy, maxBy, shareOf, sumOf } from '../iterables.ts';
import { type Page, TEXT } from '../page/page.ts';
import { commonAncestor, contains, findShown, isText, spanOf } from '../page/tree.ts';
import type { TableField } from './fields.ts';
import { findPlainClass } from './names.ts';
import { splitCaption } from './parts.ts';

/** A label that starts this share of a field's values is the field's name, not part of them. */
const MIN_CAPTION_SHARE = 0.9;

/** A longer text beside a constant is a title or a sentence, and no labelled figure. */
const MAX_LABELLED_LENGTH = 24;

/** Separators that a template leaves at the ends of bare text, as in ` – Berlin, `. */
const LOOSE_ENDS = /^[-–—|·•,;/]+ |^[|·•,]+| [-–—/]+$| ?(?<![|·•,;])[|·•,;]+$/g;

export function tidyFields(page: Page, fields: readonly TableField[]): TableField[] {
  return removeDuplicateFields(
    fillHeadings(mergeHalves(removeBareLabels(page, fields.map(stripCaption).map(trimPunctuation)))),
  );
}

function stripCaption(field: TableField): TableField {
  if (field.type !== 'text' || field.header) return field;
  const split = field.cells.map((cell) => splitCaption(cell.replace('\n', ' ')));
  const labels = split.filter((_, row) => field.cells[row]).map((parts) => parts?.[0]);
  const caption = mostCommon(labels);
  const isShared = labels.length > 1 || caption === field.caption;
  if (!caption || !isShared || shareOf(labels, (label) => label === caption) < MIN_CAPTION_SHARE)
    return field;
  return {
    ...field,
    caption,
    cells: field.cells.map((cell, row) => (split[row]?.[0] === caption ? split[row][1] : cell)),
  };
}

/**
 * A constant that shares an element with one varying value and nothing else, as in `<p><i>Area</i> 55 m²</p>`,
 * is that value's label. One such pair may be "In stock" beside a price, so it takes two, or a header that agrees.
 */
function removeBareLabels(page: Page, fields: readonly TableField[]): TableField[] {
  const texts = fields.filter(({ type, caption }) => type === 'text' && !caption);
  const labels = new Map<TableField, TableField>();
  for (const [index, label] of texts.entries()) {
    if (!/^\p{L}[^\d]{2,30}$/u.test(constantOf(label) ?? '')) continue;
    const value = [texts[index + 1], texts[index - 1]].find(
      (field) => field && !constantOf(field) && !labels.has(field) && standAlone(page, label, field),
    );
    if (value) labels.set(value, label);
  }
  for (const [value, label] of labels) {
    if (labels.size < 2 && label.header !== constantOf(label)) labels.delete(value);
  }
  const used = new Set(labels.values());
  return fields
    .filter((field) => !used.has(field))
    .map((field) => {
      const label = labels.get(field);
      return label ? { ...field, caption: constantOf(label) ?? '' } : field;
    });
}

export function constantOf({ cells }: TableField): string | undefined {
  const values = cells.filter(Boolean);
  return values.length > 1 && values.every((value) => value === values[0]) ? values[0] : undefined;
}

/** Tests whether the two fields, the second a figure, are all the text of some element. */
function standAlone(page: Page, label: TableField, value: TableField): boolean {
  const row = label.cells.findIndex((cell, index) => cell && value.cells[index]);
  const [first, second] = [label.sources[row], value.sources[row]];
  if (
    !first ||
    !second ||
    !/\d|\bago\b/.test(value.cells[row]) ||
    value.cells[row].length > MAX_LABELLED_LENGTH
  )
    return false;
  const parent = commonAncestor(
    page,
    Math.min(first.start, second.start),
    Math.max(first.start, second.start),
  );
  return findShown(page, spanOf(page, parent), isText).every(
    (id) => contains(first, id) || contains(second, id),
  );
}

function trimPunctuation(field: TableField): TableField {
  if (field.type !== 'text' || field.header || field.path.length < 1) return field;
  return { ...field, cells: field.cells.map((cell) => cell.replace(LOOSE_ENDS, '').trim()) };
}

/** One field lands in two slots when some records wrap it differently or have it in another order. */
function mergeHalves(fields: readonly TableField[]): TableField[] {
  const merged: TableField[] = [];
  const identities: string[] = [];
  for (const field of fields) {
    const identity = identityOf(field);
    const other = merged.find(
      (each, index) =>
        identities[index] === identity && each.cells.every((cell, row) => !cell || !field.cells[row]),
    );
    if (!other || identity === '') identities[merged.push({ ...field }) - 1] = identity;
    else {
      other.sources = other.sources.map((source, row) => (field.cells[row] ? field.sources[row] : source));
      other.cells = other.cells.map((cell, row) => cell || field.cells[row]);
    }
  }
  return merged;
}

/** A record's heading is its title however it is wrapped, as it is differently in sponsored records. */
function fillHeadings(fields: TableField[]): TableField[] {
  const headingOf = ({ path }: TableField): string =>
    path.findLast((kind) => /^h\d/.test(kind))?.slice(0, 2) ?? '';
  const inHeadings = fields.filter((field) => headingOf(field) && !field.header && !field.caption);
  for (const rivals of groupBy(inHeadings, (field) => `${field.type} ${headingOf(field)}`).values()) {
    const main = maxBy(rivals, ({ cells }) => sumOf(cells, ({ length }) => length)) ?? rivals[0];
    if (rivals.length === 1) continue;
    for (const field of rivals) [field.cells, field.sources] = [[...field.cells], [...field.sources]];
    for (const row of main.cells.keys()) {
      const other = main.cells[row] ? undefined : maxBy(rivals, ({ cells }) => cells[row].length);
      if (!other?.cells[row]) continue;
      [main.cells[row], main.sources[row], other.cells[row]] = [other.cells[row], other.sources[row], ''];
    }
  }
  return fields;
}

/** Returns what marks a field wherever it stands: its label, or the nearest named or heading element. It may be empty. */
function identityOf(field: TableField): string {
  const { type, path, header, caption } = field;
  if (caption) return `${type} ${header} ${caption}`;
  const plain = type === 'text' && findPlainClass(field);
  if (plain) return `${type} ${header} .${plain}`;
  const tail = path.filter((kind) => kind !== TEXT).slice(-3);
  const named = tail.findLastIndex((kind) => kind.includes('.') || /^h\d/.test(kind));
  if (named < 0) return type === 'image' ? `image ${header}` : '';
  return `${type} ${header} ${tail
    .slice(named)
    .join(' ')
    .replace(/^h\d$|^h\d(?= )/, 'heading')
    .replace(/^\w+\./, '.')}`;
}

/** Drops a field that only repeats another, as a picture's link repeats the title's. */
function removeDuplicateFields(fields: readonly TableField[]): TableField[] {
  const filled = fields.map(({ cells }) => cells.filter(Boolean).length);
  return fields.filter((field, index) => {
    if (filled[index] === 0) return false;
    return !fields.some(
      (other, position) =>
        (filled[position] > filled[index] || (filled[position] === filled[index] && position < index)) &&
        other.type === field.type &&
        (field.type !== 'text' ||
          (other.header === field.header &&
            other.caption === field.caption &&
            filled[position] === filled[index])) &&
        field.cells.every((cell, row) => !cell || cell === other.cells[row]) &&
        (field.type !== 'text' ||
          !field.header ||
          field.sources.every((source, row) => source?.start === other.sources[row]?.start)),
    );
  });
}
