// Finds directories that import each other. A folder and its own subfolder count as two directories.
import { posix } from 'node:path';
import type { Import } from './parse-module.ts';

/** Maps each directory to those that it imports, with one import as the example of each. */
type DirectoryGraph = Map<string, Map<string, Import>>;

function buildGraph(imports: readonly Import[]): DirectoryGraph {
  const graph: DirectoryGraph = new Map();
  for (const each of imports) {
    const [from, to] = [posix.dirname(each.from), posix.dirname(each.to)];
    if (from !== to) graph.set(from, (graph.get(from) ?? new Map<string, Import>()).set(to, each));
  }
  return graph;
}

/** Searches breadth first, because the shortest cycle is the easiest to understand and to break. */
function findShortestCycle(graph: DirectoryGraph, start: string): Import[] | undefined {
  const paths = new Map<string, Import[]>([[start, []]]);
  for (const [directory, path] of paths) {
    for (const [next, example] of graph.get(directory) ?? []) {
      if (next === start) return [...path, example];
      if (!paths.has(next)) paths.set(next, [...path, example]);
    }
  }
  return undefined;
}

/** Describes the shortest cycle through each directory that lies on one. */
export function findCycles(imports: readonly Import[]): string[] {
  const graph = buildGraph(imports);
  const cycles = new Map<string, Import[]>();
  for (const directory of graph.keys()) {
    const cycle = findShortestCycle(graph, directory);
    const directories = cycle?.map(({ from }) => posix.dirname(from)).toSorted();
    if (cycle && directories) cycles.set(directories.join(', '), cycle);
  }
  return [...cycles].map(([directories, cycle]) =>
    [
      `These directories import each other: ${directories}`,
      ...cycle.map(({ from, to }) => `  ${from} imports ${to}`),
    ].join('\n'),
  );
}
