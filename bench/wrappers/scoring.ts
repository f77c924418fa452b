// Compares extracted data with the truth, field by field.
import { sumOf, tally } from '../../src/core/iterables.ts';
import { normalizeText } from '../../src/core/page/text.ts';
import { f1 } from '../regions/matching.ts';

interface Leaf {
  field: string;
  value: string;
}

export interface Comparison {
  wanted: unknown;
  found: unknown;
}

export function leavesOf(data: unknown, field = ''): Leaf[] {
  if (Array.isArray(data)) return data.flatMap((item) => leavesOf(item, field));
  if (typeof data === 'object' && data !== null)
    return Object.entries(data).flatMap(([name, item]) => leavesOf(item, field ? `${field}.${name}` : name));
  const text = typeof data === 'string' || typeof data === 'number' ? String(data) : '';
  return normalizeText(text)
    ? [{ field, value: field.endsWith('_url') ? tailOf(text) : normalizeText(text) }]
    : [];
}

/** The last path segment and the query, which are the same whether or not a link was made absolute. */
function tailOf(link: string): string {
  if (!URL.canParse(link, 'file:///')) return link;
  const { pathname, search } = new URL(link, 'file:///');
  return (pathname.split('/').findLast(Boolean) ?? '') + search;
}

function shared(a: readonly Leaf[], b: readonly Leaf[]): number {
  const [left, right] = [a, b].map((leaves) => tally(leaves.map(({ field, value }) => `${field}=${value}`)));
  return sumOf([...left], ([key, count]) => Math.min(count, right.get(key) ?? 0));
}

/** A value is right only in the right record, so items are paired first, the most alike before the rest. */
export function pairRecords({ wanted, found }: Comparison): [Leaf[], Leaf[]][] {
  const [a, b] = [wanted, found].map((data) => {
    const { items, ...rest } = (data ?? {}) as Record<string, unknown>;
    return {
      top: leavesOf(rest),
      items: (Array.isArray(items) ? items : []).map((item) => leavesOf(item, 'items')),
    };
  });
  const options = a.items.flatMap((left, i) =>
    b.items.flatMap((right, j) =>
      left.some(({ value }) => right.some((leaf) => leaf.value === value))
        ? [{ i, j, score: shared(left, right) }]
        : [],
    ),
  );
  const partners = new Map<number, number>();
  const taken = new Set<number>();
  for (const { i, j, score } of options.toSorted(
    (x, y) => y.score - x.score || Math.abs(x.i - x.j) - Math.abs(y.i - y.j),
  )) {
    if (score > 0 && !partners.has(i) && !taken.has(j)) {
      partners.set(i, j);
      taken.add(j);
    }
  }
  return [
    [a.top, b.top],
    ...a.items.map((item, i): [Leaf[], Leaf[]] => [item, b.items[partners.get(i) ?? -1] ?? []]),
    ...b.items.filter((_, j) => !taken.has(j)).map((item): [Leaf[], Leaf[]] => [[], item]),
  ];
}

/** The F1 of each field that the examples showed, over some pages. */
export function scoreFields(examples: readonly unknown[], pages: readonly Comparison[]): Map<string, number> {
  const pairs = pages.flatMap(pairRecords);
  const scores = new Map<string, number>();
  for (const field of new Set(leavesOf(examples).map((leaf) => leaf.field))) {
    const own = pairs.map((pair) => pair.map((leaves) => leaves.filter((leaf) => leaf.field === field)));
    const [wanted, found] = [0, 1].map((side) => sumOf(own, (pair) => pair[side].length));
    if (wanted + found > 0)
      scores.set(
        field,
        f1(
          sumOf(own, ([a, b]) => shared(a, b)),
          found,
          wanted,
        ),
      );
  }
  return scores;
}
