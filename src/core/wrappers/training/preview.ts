// What a wrapper gives on a page, in terms of the page's nodes, for a view to show and draw.
import type { Extent, Page } from '../../page/page.ts';
import type { Table } from '../../tables/table.ts';
import { leavesOf, type FieldPath } from '../model/catalog.ts';
import { questionsAbout } from './co-testing.ts';
import { applyWrapper } from '../rules/extract.ts';
import type { Extracted } from '../model/extracted.ts';
import { rowsIn, tableOf, valuesAt } from '../rows.ts';
import { tokensOf } from '../model/tokens.ts';
import type { Wrapper } from '../model/wrapper.ts';

/** The items of a page's lists, and of theirs. */
export interface ItemTree {
  at: Extent;
  lists: { name: string; items: ItemTree[] }[];
}

/** A way down from the page: a list's name and one item of it, and so on. An item with no place is a new one. */
export type Address = readonly { list: string; at: Extent | undefined }[];

export interface Doubt {
  path: FieldPath;
  address: Address;
  row: number;
  options: { text: string; at: Extent }[];
}

export interface Preview {
  table: Table;
  /** Where each row is. */
  rows: Address[];
  /** For each column and row, where its values are. */
  cells: Extent[][][];
  tree: ItemTree;
  /** The most informative first. */
  doubts: Doubt[];
}

/** Nobody answers more at one sitting, and each answer brings a fresh set. */
const MAX_DOUBTS = 20;

export function previewOf(wrapper: Pick<Wrapper, 'fields' | 'machines'>, page: Page): Preview {
  const tokens = tokensOf(page);
  const extracted = applyWrapper(wrapper, page);
  const rows = rowsIn(extracted);
  const addressOf = (lists: FieldPath, records: readonly Extracted[]): Address =>
    lists.map((list, depth) => ({ list, at: tokens.extentOf(records[depth + 1].range) }));
  const treeOf = ({ range, lists }: Extracted): ItemTree => ({
    at: tokens.extentOf(range),
    lists: [...lists].map(([name, items]) => ({ name, items: items.map(treeOf) })),
  });
  const questions = wrapper.machines
    ? []
    : questionsAbout(tokens, extracted, wrapper.fields).slice(0, MAX_DOUBTS);
  return {
    table: tableOf(page, extracted, wrapper.fields),
    rows: rows.map(({ lists, records }) => addressOf(lists, records)),
    cells: leavesOf(wrapper.fields).map(({ path }) =>
      rows.map((row) => valuesAt(row, path).map(({ range }) => tokens.extentOf(range))),
    ),
    tree: treeOf(extracted),
    doubts: questions.map(({ path, records, options }) => ({
      path,
      address: addressOf(path.slice(0, -1), records),
      row: Math.max(
        0,
        rows.findIndex((row) => row.records.includes(records[records.length - 1])),
      ),
      options: options.map(({ text, range }) => ({ text, at: tokens.extentOf(range) })),
    })),
  };
}
