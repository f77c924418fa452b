// Defines what a Page keeps of a document. Both captures follow these rules, so that they agree.
import type { Attributes } from '../core/page/page.ts';
import { wordSet } from '../core/page/tags.ts';

/** These are code, styles and the shapes of drawings. */
const DROPPED_TAGS = wordSet(`
  script style template noframes noembed
  path circle ellipse line polygon polyline rect defs symbol clippath mask lineargradient radialgradient`);

/** These are elements whose content is typed by the user, or only a fallback. */
const OPAQUE_TAGS = wordSet('textarea video audio');

const BUTTON_TYPES = wordSet('button submit reset');

/** Longer attributes are inlined images and serialised state, which only make a snapshot heavy. */
const MAX_ATTRIBUTE_LENGTH = 4096;

/** Each level of frames within frames is parsed and escaped once more. Real pages have two or three. */
export const MAX_FRAME_DEPTH = 6;

const SECRET_NAME = /csrf|xsrf|token|nonce/i;

export function isDropped(tag: string, attributes: Attributes): boolean {
  if (tag === 'input') return attributes.type?.toLowerCase() === 'hidden';
  if (tag === 'meta') return SECRET_NAME.test(attributes.name ?? '');
  return DROPPED_TAGS.has(tag);
}

/** Tells whether only the element is kept, and nothing inside it. */
export function isOpaque(tag: string, attributes: Attributes): boolean {
  const editable = attributes.contenteditable;
  return OPAQUE_TAGS.has(tag) || (editable !== undefined && editable.toLowerCase() !== 'false');
}

export function isJsonLd(tag: string, attributes: Attributes): boolean {
  return tag === 'script' && attributes.type?.trim().toLowerCase() === 'application/ld+json';
}

export function isKeptAttribute(name: string, value: string): boolean {
  return (
    !name.startsWith('on') && name !== 'srcdoc' && name !== 'nonce' && value.length <= MAX_ATTRIBUTE_LENGTH
  );
}

/** Some frameworks mirror what is typed into the `value` attribute, so only a button keeps its own. */
export function dropTypedValue(tag: string, attributes: Attributes): Attributes {
  if (attributes.value === undefined) return attributes;
  const { value: _typed, ...rest } = attributes;
  const isField =
    tag === 'input' ? !BUTTON_TYPES.has(attributes.type?.toLowerCase() ?? '') : tag.includes('-');
  return isField ? rest : attributes;
}
