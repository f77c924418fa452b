// Decides what markup alone hides, with no stylesheet. Both captures agree on this.
import type { Attributes } from './page.ts';
import { wordSet } from './tags.ts';

/** Elements that never show as page text. A drop-down's options show only while it is open. */
const UNSHOWN_TAGS = wordSet('head title meta link base desc datalist option optgroup rp param source track');

const HIDING_STYLE = /(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse))\s*(?:!|;|$)/i;

export function isUnshown(tag: string): boolean {
  return UNSHOWN_TAGS.has(tag);
}

export function hidesItself(tag: string, attributes: Attributes): boolean {
  // A page that hides all of itself does so only until its scripts have run.
  if (tag === 'html' || tag === 'body') return false;
  return (
    isUnshown(tag) ||
    attributes.hidden !== undefined ||
    (tag === 'dialog' && attributes.open === undefined) ||
    (attributes.style !== undefined && HIDING_STYLE.test(attributes.style))
  );
}
