import type { StoredFormat } from '../stored-format.ts';

/** Stored labels refer to nodes by their index, so an upgrade must keep every node in its place. */
export const PAGE_FORMAT: StoredFormat = { name: 'saved page', upgrades: [] };

export const PAGE_VERSION = PAGE_FORMAT.upgrades.length + 1;

/** The tag of a text node. */
export const TEXT = '#text';

/** A node's place in `Page.nodes`. */
export type NodeId = number;

/** The parent of the root, and the answer when there is no such node. */
export const NO_NODE: NodeId = -1;

export type Attributes = Readonly<Record<string, string | undefined>>;

/** In CSS pixels, from the top left corner of the document. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** What the visual methods need of an element's computed style. */
export interface NodeStyle {
  /** Size, weight, style and colour. */
  font: string;
  /** The colour that shows behind it, be it its own or an ancestor's. */
  background: string;
  isInline: boolean;
}

export interface PageNode {
  /** In lower case, or `TEXT`. */
  tag: string;
  parent: NodeId;
  /** One past the last descendant, so a subtree is the range from its root to here. */
  end: NodeId;
  /** Empty on elements. White space is collapsed; a leading space says that there was some before. */
  text: string;
  attributes: Attributes;
  /** All descendants of a hidden node are hidden too. */
  hidden: boolean;
  /** Only in a live capture, on the shown elements that could be records. */
  box: Box | undefined;
  /** Only in a capture that was made for a visual method, in which every shown node has a box. */
  look?: NodeStyle;
  /** Only on a page in a legacy encoding: the attributes that hold addresses whose queries that encoding changes. */
  encoded?: Attributes;
}

/** The one input of every algorithm: plain data that survives JSON. */
export interface Page {
  version: number;
  /** A live capture knows what stylesheets hide and scripts add, so only like compares with like. */
  source: 'live' | 'html';
  /** Empty for a saved file that does not say where it came from. */
  url: string;
  /** What relative addresses resolve against. */
  base: string;
  title: string;
  /** The declared language tag, or empty. */
  language: string;
  /** In document order, through shadow roots and readable frames. The first is the root. */
  nodes: PageNode[];
  /** The text of each JSON-LD script. */
  jsonLd: string[];
  /** Only in a live capture. */
  viewport: { width: number; height: number } | undefined;
}

/** A stretch of the document, from `start` up to but not including `end`: most often a few siblings. */
export interface Span {
  start: NodeId;
  end: NodeId;
}

/** A stretch that may begin and end inside texts: `from` counts into the first node, and `to` into the last. */
export interface Extent extends Span {
  from?: number;
  to?: number;
}
