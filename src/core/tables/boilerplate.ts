// Finds the fields that start out hidden: nobody would have typed them into a spreadsheet.

import { shareOf } from '../iterables.ts';
import { isLink } from '../page/addresses.ts';
import { NO_NODE, type Page, type PageNode, type Span } from '../page/page.ts';
import { closest, findShown, isText, spanOf } from '../page/tree.ts';
import type { TableField } from './fields.ts';
import { detectColumnKind, findNameInClasses } from './names.ts';
import { constantOf } from './tidy.ts';

/** In a long list, a field that fewer records than this have is an accident of one of them. */
const MIN_FILLED_SHARE = 0.04;
/** Its wording, and perhaps an icon's. */
const MAX_BUTTON_TEXTS = 2;
/** Little words that templates put between values. */
const CONNECTIVE =
  /^(?:\W*(?:by|in|on|at|to|from|of|and|or|for|via|von|am|um|par|de|le|por|en)|[^\wà]*à)\W*$/i;
/** What controls say that scripts make out of plain elements. */
const ACTION =
  /^\W*(?:add to|compare|save|share|reply|report|quick ?(?:view|look)|(?:read|learn|show|see|view) (?:more|less|all|details)|buy now|apply now)\b.{0,12}$/i;
/** A second or third address that so few records have is an icon or an aside. */
const MIN_ADDRESS_SHARE = 0.25;

/** One or two rare fields are badges such as "Sale". More are the insides of an odd record. */
const MAX_RARE_FIELDS = 4;
const RARE_SHARE = 0.1;
const CONTROL_CLASS = /btn|button|cta\b|compare|wishlist|cart|toggle/i;

/** Every record of a filtered list has the same one of these, often as a link. */
const SHARED_FACTS = /^(?:Author|Brand|Category|City|Company|Location|Seller|Vendor)$/;

export function removeBoilerplate(page: Page, fields: readonly TableField[]): TableField[] {
  const rare = fields.filter(
    ({ header, caption, cells }) =>
      !header &&
      !caption &&
      cells.length > 3 &&
      cells.filter(Boolean).length <= Math.max(1, RARE_SHARE * cells.length),
  );
  const idle = fields.filter(
    (field) =>
      isBoilerplate(page, field) ||
      (rare.length > MAX_RARE_FIELDS && rare.includes(field) && detectColumnKind(field) !== 'price'),
  );
  const useful = fields.filter((field) => !idle.includes(field));
  const isOnButton = (field: TableField): boolean =>
    idle.some(({ type, path }) => type === 'text' && path === field.path);
  const isMinor = (field: TableField): boolean =>
    (field.type === 'link' || field.type === 'image') &&
    !field.header &&
    (shareOf(field.cells, Boolean) < MIN_ADDRESS_SHARE ||
      (field.type === 'link' &&
        isOnButton(field) &&
        !field.cells.some((cell) => /\.(?:pdf|docx?|xlsx?|zip)$/i.test(cell))));
  // "Read more" may be a record's only link.
  return useful.filter(
    (field) => !isMinor(field) || !useful.some((other) => other.type === field.type && !isMinor(other)),
  );
}

/**
 * Tests for buttons, connecting words, icons and rare accidents. A constant that says something, like "In stock", is
 * data.
 */
function isBoilerplate(page: Page, field: TableField): boolean {
  const { type, header, cells, sources } = field;
  if (header && type === 'text') return false;
  if (cells.filter(Boolean).length < cells.length * MIN_FILLED_SHARE) return true;
  const constant = constantOf(field);
  const source = sources[cells.findIndex(Boolean)];
  if (constant === undefined || !source) return false;
  if (type !== 'text') return type !== 'rating' && !header;
  if (SHARED_FACTS.test(findNameInClasses(field) ?? '')) return false;
  return (
    CONNECTIVE.test(constant) ||
    ACTION.test(constant) ||
    field.path.slice(-3).some((kind) => CONTROL_CLASS.test(kind.slice(kind.indexOf('.')))) ||
    isControlText(page, source)
  );
}

/** Tests whether a text is all that a link or a button says. A link around a whole card makes nothing a button. */
function isControlText(page: Page, source: Span): boolean {
  const isControl = (node: PageNode): boolean =>
    node.tag === 'button' || node.attributes.role === 'button' || isLink(node);
  if (findShown(page, source, isControl).length > 0) return true;
  const control = closest(page, source.start, isControl);
  return control !== NO_NODE && findShown(page, spanOf(page, control), isText).length <= MAX_BUTTON_TEXTS;
}
