// Writes the stylesheets and frames of an MHTML file into its page, in the standard markup for each.
import { escapeAttribute } from 'entities/escape';
import type { DefaultTreeAdapterTypes as Tree } from 'parse5';
import { isWebAddress, resolveUrl } from '../core/page/addresses.ts';
import { MAX_HTML_BYTES } from '../core/page/limits.ts';
import { FRAME_TAGS } from '../core/page/tags.ts';
import { inlineImports, type SheetLoader } from './css/imports.ts';
import { decodeDocument, decodeStylesheet, type DecodedDocument } from './decode.ts';
import { decodeBody, type Part } from './mime.ts';
import { findBase, listElements, parseWithinLimits, readAttribute, readOwnText } from './parse.ts';
import { MAX_FRAME_DEPTH } from './policy.ts';

/** A sheet counts as at least this many bytes, so that tiny ones that import each other many times soon run out. */
const MIN_SHEET_COST = 4096;

interface Archive {
  /** By address and by `cid:`. */
  parts: ReadonlyMap<string, Part>;
  /** Each document is written in once, so a frame cannot hold itself. */
  opened: Set<Part>;
  loadSheet: SheetLoader;
}

export function inlineResources(page: Part, all: readonly Part[]): DecodedDocument {
  const parts = new Map<string, Part>();
  for (const part of all.toReversed()) {
    const id = part.headers.get('content-id');
    if (id) parts.set(`cid:${id.replace(/^<|>$/g, '')}`, part);
    parts.set(resolveUrl(part.headers.get('content-location'), ''), part);
  }
  parts.delete('');
  // A sheet may be used many times over, so the copies together are held to the limit for a page.
  let room = MAX_HTML_BYTES;
  const loadSheet: SheetLoader = (address, base) => {
    const url = resolveUrl(address, base);
    const part = parts.get(url);
    const type = part?.headers.get('content-type') ?? '';
    if (!part || !/^text\/css/i.test(type) || (room -= Math.max(MIN_SHEET_COST, part.body.length)) < 0)
      return undefined;
    return { css: decodeStylesheet(decodeBody(part), type), url: url.startsWith('cid:') ? base : url };
  };
  return inlineDocument(page, { parts, opened: new Set(), loadSheet }, 0);
}

function inlineDocument(part: Part, archive: Archive, depth: number): DecodedDocument {
  archive.opened.add(part);
  const { html, encoding } = decodeDocument(decodeBody(part), part.headers.get('content-type'));
  const elements = listElements(parseWithinLimits(html, { sourceCodeLocationInfo: true }));
  const url = part.headers.get('content-location') ?? '';
  const base = resolveUrl(findBase(elements), url) || url;
  const edits = elements.flatMap((element) => {
    const location = element.sourceCodeLocation;
    const text = location && rewriteElement(element, base, archive, depth);
    const replaced = element.tagName === 'style' ? location : location?.startTag;
    return text && replaced ? [{ text, start: replaced.startOffset, end: replaced.endOffset }] : [];
  });
  // A frame's document loses its own address on the way, so a `base` element stands for it.
  const pieces =
    depth > 0 && isWebAddress(base) ? [`<!doctype html><base href="${escapeAttribute(base)}">`] : [];
  let from = 0;
  for (const { text, start, end } of edits.toSorted((a, b) => a.start - b.start)) {
    pieces.push(html.slice(from, start), text);
    from = end;
  }
  return { html: pieces.join('') + html.slice(from), encoding };
}

/** Returns what replaces the element's start tag, or the whole of a `style` element. */
function rewriteElement(
  element: Tree.Element,
  base: string,
  archive: Archive,
  depth: number,
): string | undefined {
  const { tagName } = element;
  if (tagName === 'link' || tagName === 'style') {
    const sheet =
      tagName === 'style'
        ? { css: readOwnText(element), url: base }
        : isActiveStylesheet(element) && archive.loadSheet(readAttribute(element, 'href') ?? '', base);
    if (!sheet) return undefined;
    const css = inlineImports(sheet, archive.loadSheet).replace(/<\/(?=style)/gi, '<\\/');
    return `<style${writeAttributes(element, ['href', 'rel'])}>${css}</style>`;
  }
  // Chrome writes shadow roots under a name that its HTML parser does not know.
  if (tagName === 'template')
    return readAttribute(element, 'shadowmode') && '<template shadowrootmode="open">';
  if (!FRAME_TAGS.has(tagName) || depth >= MAX_FRAME_DEPTH) return undefined;
  const part = archive.parts.get(resolveUrl(readAttribute(element, 'src'), base));
  if (!part || archive.opened.has(part) || !/html/i.test(part.headers.get('content-type') ?? ''))
    return undefined;
  const { html } = inlineDocument(part, archive, depth + 1);
  const attributes = writeAttributes(element, ['src', 'srcdoc', 'sandbox', 'loading']);
  return `<${tagName}${attributes} srcdoc="${escapeAttribute(html)}">`;
}

function isActiveStylesheet(link: Tree.Element): boolean {
  const relations = readAttribute(link, 'rel')?.toLowerCase().split(/\s+/) ?? [];
  return (
    relations.includes('stylesheet') &&
    !relations.includes('alternate') &&
    readAttribute(link, 'disabled') === undefined
  );
}

function writeAttributes({ attrs }: Tree.Element, omitted: readonly string[]): string {
  return attrs
    .filter(({ name }) => !omitted.includes(name))
    .map(({ name, value }) => ` ${name}="${escapeAttribute(value)}"`)
    .join('');
}
