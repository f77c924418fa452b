import { Input, type Root } from 'postcss';
import SafeParser from 'postcss-safe-parser/lib/safe-parser.js';
import parseValue, { type Node as ValueNode } from 'postcss-value-parser';

class LenientParser extends SafeParser {
  /** The library would guess where a semicolon is missing. Browsers do not, and the guessing takes quadratic time. */
  override precheckMissedSemicolon(): void {}
}

/** Parses a sheet, forgiving errors as a browser does. */
export function parseStylesheet(css: string): Root {
  // With source maps on, PostCSS would open any file that a comment in the sheet names.
  const parser = new LenientParser(new Input(css, { map: false }));
  parser.parse();
  return parser.root;
}

/** Parses what stands between an at-rule's name and its block, without spaces and comments. */
export function parsePrelude(text: string): ValueNode[] {
  return dropSpaces(parseValue(text).nodes);
}

export function dropSpaces(nodes: readonly ValueNode[]): ValueNode[] {
  return nodes.filter(({ type }) => type !== 'space' && type !== 'comment');
}
