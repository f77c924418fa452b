// Makes the column for a rating that the records draw as stars.

import { sampleEvenly } from '../iterables.ts';
import type { NodeId, Page, Span } from '../page/page.ts';
import { isRating, readRating } from '../page/ratings.ts';
import { spanOf } from '../page/tree.ts';
import type { TableField } from './fields.ts';

/** A list has ratings if one of so many records does. Looking through all would slow every other list. */
const PROBES = 4;

export function findRatingField(
  page: Page,
  records: readonly Span[],
  others: readonly TableField[],
): TableField | undefined {
  const places = (record: Span): NodeId[] => ratingsIn(page, record);
  if (sampleEvenly(records, PROBES).every((record) => places(record).length === 0)) return undefined;
  const found = records.map(places);
  // Five stars that each name their own number are a control for voting.
  const ids = found.map((own) =>
    new Set(own.map((id) => readRating(page.nodes[id]))).size < 3 ? own.at(0) : undefined,
  );
  const cells = ids.map((id) => (id === undefined ? '' : readRating(page.nodes[id])));
  const isWritten = others.some(
    (field) =>
      field.type === 'text' &&
      cells.every((cell, row) => !cell || Number(field.cells[row].replace(',', '.')) === Number(cell)),
  );
  if (isWritten || !cells.some(Boolean)) return undefined;
  const sources = ids.map((id) => (id === undefined ? undefined : spanOf(page, id)));
  return { type: 'rating', path: [], header: '', caption: '', cells, sources };
}

/** Microdata states a rating in an element that never shows. */
function ratingsIn({ nodes }: Page, { start, end }: Span): NodeId[] {
  const ids: NodeId[] = [];
  for (let id = start; id < end; id++) {
    const { hidden, tag, parent } = nodes[id];
    if ((!hidden || (tag === 'meta' && !nodes[parent].hidden)) && isRating(nodes[id])) ids.push(id);
  }
  return ids;
}
