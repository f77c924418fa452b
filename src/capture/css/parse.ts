import type { Root } from 'postcss';
import parseLeniently from 'postcss-safe-parser';
import parseValue, { type Node as ValueNode } from 'postcss-value-parser';

/**
 * A whole rule that follows another, with nothing in it that could hide a brace: no string, comment or escape in its
 * block. Cutting one out leaves the rest of the sheet to parse as before.
 */
const PLAIN_RULE = /(?<=[^\\]\})[^{}"'@;/]{1,2000}(?<!\\)\{[^{}"'\\*]{0,2000}\}/g;

const OF_INTEREST = /display|visibility/i;

/**
 * Parses a sheet, forgiving errors as a browser does. Most rules say nothing of what is shown, and parsing them
 * would take as long as parsing the page, so they are left out first.
 */
export function parseVisibilityRules(css: string): Root {
  return parseStylesheet(css.replace(PLAIN_RULE, (rule) => (OF_INTEREST.test(rule) ? rule : '')));
}

export function parseStylesheet(css: string): Root {
  // With source maps on, PostCSS would open any file that a comment in the sheet names.
  return parseLeniently(css, { map: false }) as Root;
}

/** Parses what stands between an at-rule's name and its block, without spaces and comments. */
export function parsePrelude(text: string): ValueNode[] {
  return dropSpaces(parseValue(text).nodes);
}

export function dropSpaces(nodes: readonly ValueNode[]): ValueNode[] {
  return nodes.filter(({ type }) => type !== 'space' && type !== 'comment');
}
