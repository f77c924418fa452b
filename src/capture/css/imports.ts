// Writes imported sheets into the sheet that imports them, under the conditions of each `@import`.
import parseValue from 'postcss-value-parser';
import { parsePrelude, parseStylesheet } from './parse.ts';

/** Imports are followed by recursion. Real chains are two or three long. */
const MAX_IMPORT_DEPTH = 16;

export interface Sheet {
  css: string;
  /** The sheet's addresses resolve against this. */
  url: string;
}

export type SheetLoader = (address: string, base: string) => Sheet | undefined;

export function inlineImports(
  { css, url }: Sheet,
  load: SheetLoader,
  importers: readonly string[] = [],
): string {
  // An imported sheet is always parsed, since a block that it left open would swallow what follows.
  if (importers.length === 0 && !/@import/i.test(css)) return css;
  let isAtHead = true;
  const pieces = parseStylesheet(css).nodes.map((node) => {
    if (node.type === 'comment') return '';
    const isStatement = node.type === 'atrule' && !node.nodes;
    isAtHead &&= isStatement;
    if (!isStatement) return node.toString();
    if (node.name.toLowerCase() !== 'import') return `${node.toString()};`;
    const { address, wrappers } = parseImport(node.params);
    const chain = [...importers, url];
    const sheet = isAtHead && chain.length <= MAX_IMPORT_DEPTH ? load(address, url) : undefined;
    if (!sheet || chain.includes(sheet.url)) return '';
    return wrappers.reduce((inner, rule) => `${rule}{${inner}}`, inlineImports(sheet, load, chain));
  });
  return pieces.join('\n');
}

/** Returns the address, and the at-rules that stand for the layer and the conditions, innermost first. */
function parseImport(prelude: string): { address: string; wrappers: string[] } {
  const [source, ...rest] = parsePrelude(prelude);
  const address = (source?.type === 'function' ? source.nodes[0] : source)?.value ?? '';
  const wrappers: string[] = [];
  for (const node of rest) {
    const name = node.value.toLowerCase();
    const argument = node.type === 'function' ? parseValue.stringify(node.nodes) : '';
    if (name === 'layer') wrappers.push(`@layer ${argument}`);
    else if (name === 'supports') wrappers.push(`@supports (${argument})`);
    else return { address, wrappers: [...wrappers, `@media ${prelude.slice(node.sourceIndex)}`] };
  }
  return { address, wrappers };
}
