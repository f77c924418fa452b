// Runs the machines that WIEN and SoftMealy learn.
import { countBelow } from '../../iterables.ts';
import { type CatalogNode, type FieldPath, keyOfPath } from '../model/catalog.ts';
import { type Extracted, hasValues } from '../model/extracted.ts';
import { findMatches } from './landmarks.ts';
import type { Transition, Machine, Separator } from '../model/machine.ts';
import type { Range, Tokens } from '../model/tokens.ts';
import { readValue } from '../model/values.ts';

interface ValueRead {
  field: string;
  range: Range;
  isFirst: boolean;
}

export function runMachines(
  tokens: Tokens,
  catalog: readonly CatalogNode[],
  machines: readonly Machine[],
): Extracted {
  const byList = new Map(machines.map((machine) => [keyOfPath(machine.list), machine]));
  const readAt = (range: Range, path: FieldPath): ValueRead[][] => {
    const machine = byList.get(keyOfPath(path));
    return machine ? readTuples(tokens, range, machine) : [];
  };
  const build = (
    range: Range,
    reads: readonly ValueRead[],
    nodes: readonly CatalogNode[],
    path: FieldPath,
  ): Extracted => {
    const record: Extracted = { range, values: new Map(), lists: new Map() };
    for (const node of nodes) {
      if (node.type === 'list') {
        const tuples = readAt(range, [...path, node.name]);
        const rangeOf = (index: number): Range => ({
          start: tuples[index][0].range.start,
          end: tuples[index + 1]?.[0].range.start ?? range.end,
        });
        record.lists.set(
          node.name,
          tuples
            .map((tuple, index) => build(rangeOf(index), tuple, node.fields, [...path, node.name]))
            .filter(hasValues),
        );
      } else {
        const values = reads.flatMap(
          (read) => (read.field === node.name && readValue(tokens, read.range, node.type)) || [],
        );
        record.values.set(node.name, node.many ? values : values.slice(0, 1));
      }
    }
    return record;
  };
  return build(tokens.all, readAt(tokens.all, [])[0] ?? [], catalog, []);
}

function readTuples(tokens: Tokens, scope: Range, { list, head, tail, passes }: Machine): ValueRead[][] {
  const start = head.length > 0 ? findSeparator(tokens, [{ left: head, right: [] }], scope) : scope.start;
  const end =
    tail.length > 0
      ? Math.min(scope.end, findSeparator(tokens, [{ left: [], right: tail }], { start, end: scope.end }))
      : scope.end;
  const reads = passes
    .flatMap((edges) => transduce(tokens, { start, end }, edges))
    .toSorted((a, b) => a.range.start - b.range.start);
  const tuples: ValueRead[][] = list.length === 0 && passes.length > 1 ? [[]] : [];
  for (const read of reads) {
    if (read.isFirst && (list.length > 0 || tuples.length === 0)) tuples.push([]);
    tuples.at(-1)?.push(read);
  }
  return tuples;
}

/** Takes, in each state, the transition whose separator comes first. */
function transduce(tokens: Tokens, { start, end }: Range, edges: readonly Transition[]): ValueRead[] {
  const reads: ValueRead[] = [];
  for (let [state, position, floor] = ['', start, start]; ;) {
    const [next] = edges
      .filter(({ from }) => from === state)
      .map((edge) => ({
        edge,
        at: findSeparator(tokens, edge.starts, {
          start: edge.to === state || edge.isFirst ? floor : position,
          end,
        }),
      }))
      .toSorted((a, b) => a.at - b.at);
    if (!next || next.at > end) return reads;
    const { edge, at } = next;
    position = edge.ends.length > 0 ? findSeparator(tokens, edge.ends, { start: at + 1, end }) : at;
    // A transition that reads nothing twice in one place would never end.
    if (position > end || reads.at(-1 - edges.length)?.range.start === at) return reads;
    reads.push({ field: edge.to, range: { start: at, end: position }, isFirst: edge.isFirst });
    [state, floor] = [edge.to, Math.max(position, at + 1)];
  }
}

/** Returns the first position in a range at which one of some separators matches, or `Infinity` if there is none. */
export function findSeparator(
  tokens: Tokens,
  separators: readonly Separator[],
  { start, end }: Range,
): number {
  const positions = separators.map(({ left, right }) => {
    const offset = left.length > 0 ? findMatches(tokens, left).length : 0;
    const { starts } = findMatches(
      tokens,
      right.length === 0 ? left : left.length === 0 ? right : [...left, ...right],
    );
    return (starts[countBelow(starts, start - offset)] ?? Infinity) + offset;
  });
  const first = Math.min(...positions);
  return first <= end ? first : Infinity;
}
