// Turns the live DOM into a Page, through open shadow roots and same-origin frames. It changes nothing in the document.
import { append } from '../core/iterables.ts';
import { isUnshown } from '../core/page/hiding.ts';
import { type Attributes, type Box, NO_NODE, type NodeId, type Page } from '../core/page/page.ts';
import { BLOCK_TAGS, FRAME_TAGS, wordSet } from '../core/page/tags.ts';
import { STEPS_PER_YIELD, type Task } from '../core/task.ts';
import { PageBuilder } from './builder.ts';
import { isDropped, isJsonLd, isKeptAttribute, isOpaque, dropTypedValue } from './policy.ts';
import { encodeQueries, isLegacyEncoding, type QueryEncoder } from './queries.ts';

export interface LiveCapture {
  page: Page;
  /** These are the real node behind each node of the Page. */
  sources: Node[];
  /** These are the further real nodes of a text that was joined from several. */
  continuations: Map<NodeId, Node[]>;
}

/** An invisible element may still have children that show; an absent one may not. */
type Visibility = 'shown' | 'invisible' | 'absent';

interface OpenLiveElement {
  children: ArrayLike<Node>;
  next: number;
  visibility: Visibility;
  showsText: boolean;
  /** The children's rectangles are relative to this frame's viewport. */
  frame: Box | undefined;
  /** This is set only where the children's document is in a legacy encoding. */
  encodeQuery: QueryEncoder | undefined;
}

export interface CaptureOptions {
  /** These are elements to leave out, such as Gleaner's own overlay. */
  ignored?: Pick<WeakSet<Node>, 'has'>;
  /** Only the search for regions needs boxes, and they are a good part of the cost. */
  withBoxes?: boolean;
}

export function* captureLive(
  document: Document,
  { ignored, withBoxes = true }: CaptureOptions = {},
): Task<LiveCapture> {
  const builder = new PageBuilder();
  const sources: Node[] = [];
  const continuations = new Map<NodeId, Node[]>();
  const view = document.defaultView ?? window;
  const stack: OpenLiveElement[] = [
    {
      children: [document.documentElement],
      next: 0,
      visibility: 'shown',
      showsText: true,
      frame: undefined,
      encodeQuery: createQueryEncoder(document),
    },
  ];
  let scroll = { x: view.scrollX, y: view.scrollY };

  for (let step = 1; stack.length > 0; step++) {
    if (step % STEPS_PER_YIELD === 0) {
      yield;
      scroll = { x: view.scrollX, y: view.scrollY };
    }
    const parent = stack[stack.length - 1];
    const node: Node | undefined = parent.children[parent.next++];
    if (!node) {
      stack.pop();
      if (stack.length > 0) builder.close();
    } else if (node.nodeType === Node.TEXT_NODE) {
      const id = builder.text(node.nodeValue ?? '', !parent.showsText);
      if (id === sources.length) sources.push(node);
      else if (id !== NO_NODE) append(continuations, id, node);
    } else if (isElement(node) && !ignored?.has(node)) {
      const opened = openElement(builder, node, parent, withBoxes ? (parent.frame ?? scroll) : undefined);
      if (!opened) continue;
      sources.push(node);
      stack.push(opened);
    }
  }
  const page = builder.finish('live', document.URL, { width: view.innerWidth, height: view.innerHeight });
  return { page, sources, continuations };
}

/** `instanceof` fails on the nodes of a frame, which has constructors of its own. */
export function isElement(node: Node): node is Element {
  return node.nodeType === Node.ELEMENT_NODE;
}

function openElement(
  builder: PageBuilder,
  element: Element,
  parent: OpenLiveElement,
  origin: { x: number; y: number } | undefined,
): OpenLiveElement | undefined {
  // A form's fields shadow its properties by name.
  const tag = typeof element.localName === 'string' ? element.localName.toLowerCase() : 'form';
  let attributes = readAttributes(tag, element);
  if (isJsonLd(tag, attributes)) builder.jsonLd.push(element.textContent);
  if (isDropped(tag, attributes) || (tag === 'noscript' && !element.firstElementChild)) return undefined;

  const visibility =
    parent.visibility === 'absent' || isUnshown(tag) ? 'absent' : readVisibility(element, parent);
  const box =
    visibility === 'absent' || !origin || !needsBox(tag, element) ? undefined : measureBox(element, origin);
  const inner = FRAME_TAGS.has(tag) ? (element as HTMLIFrameElement).contentDocument : null;
  if (inner?.body?.hasChildNodes()) attributes = { ...attributes, src: inner.baseURI };
  builder.open(tag, attributes, visibility !== 'shown', box);
  if (parent.encodeQuery) builder.setEncoded(encodeQueries(attributes, parent.encodeQuery));
  return {
    children: FRAME_TAGS.has(tag) ? listFrameContent(inner) : listRenderedChildren(element, tag, attributes),
    next: 0,
    visibility: inner && visibility === 'invisible' ? 'absent' : visibility,
    showsText: visibility === 'shown' && !(tag === 'details' && attributes.open === undefined),
    frame: inner ? box : parent.frame,
    encodeQuery: inner ? createQueryEncoder(inner) : parent.encodeQuery,
  };
}

/** A link encodes its query as its document does, even if it is never attached. That spares us the encodings' tables. */
function createQueryEncoder(document: Document): QueryEncoder | undefined {
  if (!isLegacyEncoding(document.characterSet)) return undefined;
  const link = document.createElementNS('http://www.w3.org/1999/xhtml', 'a') as HTMLAnchorElement;
  return (query) => {
    link.href = `http://query.invalid/?${query}#`;
    return link.search.slice(1);
  };
}

/**
 * Reads attributes by name, since each `Attr` object would have to be made, and through the prototype, which no form
 * field shadows.
 */
function readAttributes(tag: string, element: Element): Attributes {
  const kept: Record<string, string> = {};
  for (const name of Element.prototype.getAttributeNames.call(element)) {
    const value = Element.prototype.getAttribute.call(element, name) ?? '';
    if (isKeptAttribute(name, value)) kept[name] = value;
  }
  return dropTypedValue(tag, kept);
}

/** Auto asks only where records are, and words, cells and empty elements seldom are records. */
function needsBox(tag: string, element: Element): boolean {
  if (BLOCK_TAGS.has(tag)) return tag !== 'td' && (element.firstChild !== null || FRAME_TAGS.has(tag));
  return element.childElementCount > 1;
}

function listFrameContent(inner: Document | null): Node[] {
  return inner?.body?.hasChildNodes() && inner.designMode !== 'on' ? [inner.body] : [];
}

/** These are common elements that cannot have a shadow root. Asking each is a call into the browser. */
const NEVER_HOSTS = wordSet('a b br em i img input label li link meta option strong svg td tr ul');

/** Returns the children as they are laid out: a shadow root's in place of its host's, a slot's assigned nodes. */
function listRenderedChildren(element: Element, tag: string, attributes: Attributes): ArrayLike<Node> {
  if (isOpaque(tag, attributes)) return [];
  const assigned = tag === 'slot' ? (element as HTMLSlotElement).assignedNodes?.() : undefined;
  if (assigned?.length) return assigned;
  const children: Node[] = [];
  const host = (!NEVER_HOSTS.has(tag) && element.shadowRoot) || element;
  // The list is copied, since the page may change between two slices.
  for (let child = host.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** Computed styles are slow to compute, so they are read only for the few elements that fail the cheap check. */
function readVisibility(element: Element, parent: OpenLiveElement): Visibility {
  if (element.checkVisibility({ visibilityProperty: true })) return 'shown';
  const style = getComputedStyle(element);
  if (style.display !== 'contents') return element.checkVisibility() ? 'invisible' : 'absent';
  return parent.showsText && style.visibility === 'visible' ? 'shown' : 'invisible';
}

function measureBox(element: Element, origin: { x: number; y: number }): Box {
  const { left, top, width, height } = element.getBoundingClientRect();
  return {
    x: Math.round(left + origin.x),
    y: Math.round(top + origin.y),
    width: Math.round(width),
    height: Math.round(height),
  };
}
