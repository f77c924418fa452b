// Reads what a page's markup calls a field, where no header or label shows it: ARIA, data attributes and microdata.

import { sampleEvenly } from '../iterables.ts';
import { NO_NODE, type NodeId, type Page, type Span } from '../page/page.ts';
import { capitalise, normalizeText, textOfNode, humanizeName } from '../page/text.ts';
import { closest, commonAncestor, findShown, isText, spanOf } from '../page/tree.ts';
import type { TableField } from './fields.ts';

const NAMING_ATTRIBUTES = ['data-label', 'data-th', 'data-title', 'aria-label', 'title'];
const SAMPLE_SIZE = 4;
/** The value's own element, and the wrappers close around it. */
const MAX_CLIMB = 3;
const A_NAME = /^\p{L}[\p{L} '’/-]{1,29}$/u;
/** A tooltip that says what a click does names nothing. */
const AN_ORDER =
  /^(?:click|view|see|show|go|open|read|add|visit|more|search|find|download|link|permalink)\b/i;

/** Returns the name that every sampled record gives the field. */
export function findDeclaredName(page: Page, { cells, sources }: TableField): string | undefined {
  const rows = sampleEvenly(
    [...cells.keys()].filter((row) => cells[row] && sources[row]),
    SAMPLE_SIZE,
  );
  const names = rows.map((row) => nameAround(page, sources[row] ?? { start: 0, end: 0 }, cells[row]));
  return names.length > 1 && names.every((name) => name === names[0]) ? names[0] : undefined;
}

function nameAround(page: Page, source: Span, value: string): string | undefined {
  const texts = findShown(page, source, isText);
  if (texts.length === 0) return undefined;
  let id = commonAncestor(page, texts[0], texts[texts.length - 1]);
  for (let level = 0; level <= MAX_CLIMB && id !== NO_NODE; level++, id = page.nodes[id].parent) {
    if (id < source.start && findShown(page, spanOf(page, id), isText).length > texts.length) break;
    const name = nameOn(page, id, value);
    if (name) return name;
  }
  return undefined;
}

function nameOn(page: Page, id: NodeId, value: string): string | undefined {
  const { attributes } = page.nodes[id];
  if (attributes.role === 'cell' || attributes.role === 'gridcell') return headerAbove(page, id);
  const label = NAMING_ATTRIBUTES.map(
    (name) => attributes[name]?.replace(value, '').replace(/^[\s:]+|(?<![\s:])[\s:]+$/g, '') ?? '',
  ).find((text) => A_NAME.test(text) && !AN_ORDER.test(text) && normalizeText(text) !== normalizeText(value));
  const property = attributes.itemprop?.match(/\b\w+(?= |$)/)?.[0];
  return label ? capitalise(label) : property && humanizeName(property.replace(/Value$/, ''));
}

/** Finds the header in a table that is made of roles and not of tags. */
function headerAbove(page: Page, cell: NodeId): string | undefined {
  const around = (roles: RegExp): Span =>
    spanOf(
      page,
      Math.max(
        0,
        closest(page, cell, ({ attributes }) => roles.test(attributes.role ?? '')),
      ),
    );
  const having = (span: Span, roles: RegExp): NodeId[] =>
    findShown(page, span, ({ attributes }) => roles.test(attributes.role ?? ''));
  const row = around(/^row$/);
  const cells = having(row, /cell$|^rowheader$/);
  const headers = having(
    { start: around(/^(?:table|grid|treegrid)$/).start, end: row.start },
    /^columnheader$/,
  );
  return headers.length === cells.length ? textOfNode(page, headers[cells.indexOf(cell)]) : undefined;
}
