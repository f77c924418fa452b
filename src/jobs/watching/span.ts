// The first pages of a listing as one Page, so that a watch can keep and compare them like any other.

import * as v from 'valibot';
import { allRecords, type RecordChanges, type ShownRecord } from '../../core/changes/records.ts';
import { hashRecords } from '../../core/changes/identity.ts';
import { recordFields, extractRecords } from '../../core/wrappers/records.ts';
import { getOrCompute } from '../../core/iterables.ts';
import { parseWithSchema, parseJson } from '../../core/json.ts';
import { joinPages } from '../../core/page/joining.ts';
import { NO_NODE, type NodeId, type Page, type PageNode } from '../../core/page/page.ts';
import { childrenOf } from '../../core/page/tree.ts';
import { detectLocale } from '../../core/tables/conventions.ts';
import type { Table } from '../../core/tables/table.ts';
import { tableOfData } from '../../core/wrappers/rows.ts';
import type { Wrapper } from '../../core/wrappers/wrapper.ts';

/** On the root, which on a real page is `html` and never a `div`. */
const SPAN_ATTRIBUTE = 'data-pages';
const SpanSchema = v.object({
  goesOn: v.boolean(),
  pages: v.array(v.object({ url: v.string(), base: v.string(), title: v.string() })),
});

/** `goesOn` if the listing has more pages than these. */
export function spanning(pages: readonly Page[], goesOn: boolean): Page {
  const { page } = joinPages(pages);
  const span = { goesOn, pages: pages.map(({ url, base, title }) => ({ url, base, title })) };
  page.nodes[0].attributes = { [SPAN_ATTRIBUTE]: JSON.stringify(span) };
  return page;
}

const spans = new WeakMap<Page, { pages: Page[]; goesOn: boolean }>();

/** A single page spans just itself. */
export function spanIn(page: Page): { pages: Page[]; goesOn: boolean } {
  const [{ tag, attributes }] = page.nodes;
  const written = tag === 'div' ? attributes[SPAN_ATTRIBUTE] : undefined;
  if (written === undefined) return { pages: [page], goesOn: false };
  return getOrCompute(spans, page, () => {
    const { goesOn, pages } = parseWithSchema(SpanSchema, parseJson(written));
    const nodesFrom = (root: NodeId): PageNode[] =>
      page.nodes
        .slice(root, page.nodes[root].end)
        .map((node) => ({ ...node, parent: Math.max(NO_NODE, node.parent - root), end: node.end - root }));
    return {
      goesOn,
      pages: childrenOf(page, 0).map((root, index) => ({ ...page, ...pages[index], nodes: nodesFrom(root) })),
    };
  });
}

/** A wrapper's records on all the pages, without the repeats that overlapping pages cause. */
export function tableAcross(wrapper: Wrapper, pages: readonly Page[]): Table {
  const seen = new Set<number>();
  const records = pages.flatMap((page) => {
    const found = extractRecords(wrapper, page);
    const marks = hashRecords(wrapper, found);
    return found
      .filter((_, index) => !seen.has(marks[index]) && seen.add(marks[index]))
      .map(({ data }) => data);
  });
  return tableOfData(records, recordFields(wrapper.fields), detectLocale(pages[0]));
}

/** Records that were only pushed off the last watched page are not gone, and those pulled onto it are not new. */
export function withoutSpill(changes: RecordChanges, before: Table, after: Table): RecordChanges {
  const atEnd = (records: readonly ShownRecord[], table: Table): number => {
    const all = allRecords(table);
    let count = 0;
    while (
      count < records.length &&
      JSON.stringify(records.at(-1 - count)) === JSON.stringify(all.at(-1 - count))
    )
      count++;
    return count;
  };
  const { added, removed } = changes;
  const [pulled, pushed] = [atEnd(added, after), atEnd(removed, before)];
  return {
    ...changes,
    added: added.slice(0, added.length - Math.min(pulled, removed.length - pushed)),
    removed: removed.slice(0, removed.length - Math.min(pushed, added.length)),
  };
}
