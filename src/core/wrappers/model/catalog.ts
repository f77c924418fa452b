// Describes the embedded catalog tree, which says what data a page holds, whatever finds it.
import type { ValueType } from './values.ts';

export type CatalogNode = ValueNode | ListNode;

export interface ValueNode {
  name: string;
  type: ValueType;
  many: boolean;
}

export interface ListNode {
  name: string;
  type: 'list';
  fields: CatalogNode[];
}

/** A path lists the names from the top of a catalog down to a node. */
export type FieldPath = readonly string[];

/** Deeper lists make no table that anyone could read, and this bounds every recursion over a catalog. */
export const MAX_NESTING = 16;

/** Returns every value node, in order, with its path. */
export function listValueNodes<Node extends CatalogNode>(
  nodes: readonly Node[],
  above: FieldPath = [],
): { path: FieldPath; node: Extract<Node, ValueNode> }[] {
  return nodes.flatMap((node) =>
    node.type === 'list'
      ? listValueNodes(node.fields as Node[], [...above, node.name])
      : [{ path: [...above, node.name], node: node as Extract<Node, ValueNode> }],
  );
}

export function nodeAt<Node extends CatalogNode>(
  nodes: readonly Node[],
  [name, ...rest]: FieldPath,
): Node | undefined {
  const node = nodes.find((each) => each.name === name);
  return rest.length === 0 ? node : node?.type === 'list' ? nodeAt(node.fields as Node[], rest) : undefined;
}

/** Returns a path as a string, for a map or a table's column. */
export function keyOfPath(path: FieldPath): string {
  return JSON.stringify(path);
}
