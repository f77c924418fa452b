// From HTML to a Page, with no browser.
import { defaultTreeAdapter, type DefaultTreeAdapterTypes as Tree, parse } from 'parse5';
import { sumOf } from '../core/iterables.ts';
import { hidesItself } from '../core/page/hiding.ts';
import { checkDepth, checkNodeCount, checkSize } from '../core/page/limits.ts';
import type { Attributes, Page } from '../core/page/page.ts';
import { openSaved } from './archive.ts';
import { PageBuilder } from './builder.ts';
import { isDropped, isJsonLd, isKeptAttribute, isOpaque, withoutTyping } from './policy.ts';
import { applyStylesheets } from './stylesheets.ts';

export interface ReadOptions {
  /** The page's address. Without it, links resolve against the page's own base or canonical address. */
  url?: string;
  /** The `Content-Type` header that came with the bytes. */
  contentType?: string;
}

/** The elements that host the declarative shadow roots around a node, innermost first. */
interface Hosts {
  host: Tree.Element;
  outer: Hosts | undefined;
}

interface OpenElement {
  children: Tree.ChildNode[];
  next: number;
  /** A closed `details` shows only its summary. */
  folded: boolean;
  hosts: Hosts | undefined;
}

/** No notice that asks for JavaScript is longer. */
const MAX_NOTICE_LENGTH = 500;

/** Reads a page from its HTML, as text or as bytes in any encoding that browsers know, or from MHTML. */
export function readPage(html: string | Uint8Array, options: ReadOptions = {}): Page {
  checkSize(html.length);
  const { html: text, url: own } =
    typeof html === 'string' ? { html, url: undefined } : openSaved(html, options.contentType);
  const url = options.url ?? own;
  const page = toPage(parseWithinLimits(text, true), url);
  return isShell(page, text) ? toPage(parseWithinLimits(text, false), url) : page;
}

/** Some applications send an empty frame, with their content in `noscript` for readers like this one. */
function isShell({ nodes }: Page, html: string): boolean {
  const fallbacks = html.match(/<noscript[\s>][^]*?(?:<\/noscript|$)/gi) ?? [];
  const fallback = sumOf(
    fallbacks,
    (markup) => markup.replace(/<style[^]*?(?:<\/style|$)|<[^>]*>?|\s+/gi, '').length,
  );
  return (
    fallback > MAX_NOTICE_LENGTH &&
    fallback > sumOf(nodes, ({ text, hidden }) => (hidden ? 0 : text.length)) / 2
  );
}

function toPage(document: Tree.Document, url: string | undefined): Page {
  const builder = new PageBuilder();
  const sheets: string[] = [];
  const stack: OpenElement[] = [{ children: document.childNodes, next: 0, hosts: undefined, folded: false }];
  while (stack.length > 0) {
    const parent = stack[stack.length - 1];
    const node: Tree.ChildNode | undefined = parent.children[parent.next++];
    if (!node) {
      stack.pop();
      if (stack.length > 0) builder.close();
    } else if (defaultTreeAdapter.isTextNode(node)) {
      builder.text(node.value, builder.inHidden || parent.folded);
    } else if (defaultTreeAdapter.isElementNode(node)) {
      if (node.tagName === 'style' && !parent.hosts && !attributeOf(node, 'media').includes('print'))
        sheets.push(ownTextOf(node));
      const opened = openElement(builder, node, parent);
      if (opened) stack.push(opened);
    }
  }
  const page = builder.finish('html', url);
  applyStylesheets(page, sheets);
  return page;
}

/** Parsing is quadratic in depth, so the limits are checked while it runs and not after. */
function parseWithinLimits(html: string, scriptingEnabled: boolean): Tree.Document {
  let [count, depth] = [0, 0];
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    createElement(tag, namespace, attributes) {
      checkNodeCount(++count);
      return defaultTreeAdapter.createElement(tag, namespace, attributes);
    },
    onItemPush: () => checkDepth(++depth),
    onItemPop: () => {
      depth--;
    },
  };
  return parse(html.replace(/^\ufeff/, ''), { treeAdapter, scriptingEnabled });
}

function openElement(
  builder: PageBuilder,
  element: Tree.Element,
  parent: OpenElement,
): OpenElement | undefined {
  const tag = element.tagName.toLowerCase();
  const attributes = attributesOf(tag, element);

  if (isJsonLd(tag, attributes)) builder.jsonLd.push(ownTextOf(element));
  if (isDropped(tag, attributes)) return undefined;
  // Where scripts run, the content of `noscript` is one unparsed text.
  if (tag === 'noscript' && !element.childNodes.some((child) => 'tagName' in child)) return undefined;

  const hidden = builder.inHidden || (parent.folded && tag !== 'summary') || hidesItself(tag, attributes);
  builder.open(tag, attributes, hidden);
  const content =
    isOpaque(tag, attributes) || tag === 'iframe'
      ? { children: [], hosts: undefined }
      : renderedChildren(element, parent.hosts);
  // Spelled out, since spreading an object for each element is a tenth of a capture's time.
  return {
    children: content.children,
    next: 0,
    hosts: content.hosts,
    folded: tag === 'details' && attributes.open === undefined,
  };
}

function attributesOf(tag: string, { attrs }: Tree.Element): Attributes {
  const kept: Record<string, string> = {};
  for (const { name, value } of attrs) if (isKeptAttribute(name, value)) kept[name] = value;
  return withoutTyping(tag, kept);
}

/** The children as a browser lays them out, through declarative shadow roots and their slots. */
function renderedChildren(
  element: Tree.Element,
  hosts: Hosts | undefined,
): Pick<OpenElement, 'children' | 'hosts'> {
  const shadow = element.childNodes.find(isShadowRoot);
  if (shadow) return { children: shadow.content.childNodes, hosts: { host: element, outer: hosts } };
  if (element.tagName === 'slot' && hosts) {
    const name = attributeOf(element, 'name');
    const assigned = hosts.host.childNodes.filter(
      (child) => !isShadowRoot(child) && attributeOf(child, 'slot') === name,
    );
    if (assigned.length > 0) return { children: assigned, hosts: hosts.outer };
  }
  return { children: element.childNodes, hosts };
}

function isShadowRoot(node: Tree.ChildNode): node is Tree.Template {
  return node.nodeName === 'template' && 'content' in node && attributeOf(node, 'shadowrootmode') === 'open';
}

function attributeOf(node: Tree.ChildNode, name: string): string {
  return ('attrs' in node && node.attrs.find((attribute) => attribute.name === name)?.value) || '';
}

function ownTextOf({ childNodes: [first] }: Tree.Element): string {
  return first && defaultTreeAdapter.isTextNode(first) ? first.value : '';
}
