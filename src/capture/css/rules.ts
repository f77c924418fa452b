// Reads the declarations of `display` and `visibility` that apply, out of nested rules, conditions and layers.
import { parse as parseSelector } from 'css-what';
import type { AtRule, Container, Root } from 'postcss';
import { getOrCompute } from '../../core/iterables.ts';
import { isSupported, matchesMedia } from './conditions.ts';

export type Property = 'display' | 'visibility';

export interface Declaration {
  /** This is the rule's selector list, with those of the rules around it written in. */
  selectors: string;
  property: Property;
  hides: boolean;
  isImportant: boolean;
  layer: Layer;
}

/** This is a cascade layer. A rule that is in no layer is in the outermost one. */
export interface Layer {
  /** The inner layers are in the order in which they were first named. */
  inner: Map<string | AtRule, Layer>;
  /** Normal declarations in a layer of higher rank win, and important ones lose. */
  rank: number;
}

/** Blocks and layers are followed by recursion. Real sheets nest a handful deep. */
const MAX_NESTING = 32;

/** Each `&` repeats the outer selectors, so nesting can double the length at each level. No real list is as long. */
const MAX_NESTED_SELECTOR_LENGTH = 20_000;

/** This matches an escape or a string, which are skipped, or else a nesting selector. */
const NESTING_SELECTOR = /\\.|"[^"]*"?|'[^']*'?|&/gs;

const HIDING_VALUES: Record<Property, readonly string[]> = {
  display: ['none'],
  visibility: ['hidden', 'collapse'],
};

const CONDITIONS = new Map([
  ['media', matchesMedia],
  ['supports', isSupported],
]);

/** Returns the declarations in the order in which they are written. */
export function readDeclarations(sheets: readonly Root[]): Declaration[] {
  const declarations: Declaration[] = [];
  const answers = new Map<string, boolean>();
  const visit = (
    block: Container,
    selectors: string,
    layer: Layer,
    depth: number,
    isUncertain = false,
  ): void => {
    for (const node of depth > MAX_NESTING ? [] : (block.nodes ?? [])) {
      if (node.type === 'decl') {
        const property = readKeyword(node.prop);
        // PostCSS sets aside the `*` or `_` of a property that is meant only for browsers long gone.
        const isHack = /[*_]$/.test(node.raws.before ?? '');
        if (!selectors || isHack || (property !== 'display' && property !== 'visibility')) continue;
        const hides = HIDING_VALUES[property].includes(readKeyword(node.value));
        if (hides && isUncertain) continue;
        declarations.push({ selectors, property, hides, isImportant: node.important === true, layer });
      } else if (node.type === 'rule') {
        const nested = selectors ? nestSelectors(node.selectors, selectors) : node.selector;
        if (nested) visit(node, nested, layer, depth + 1, isUncertain);
      } else if (node.type === 'atrule') {
        const name = node.name.toLowerCase();
        const test = CONDITIONS.get(name);
        if (name === 'layer') visit(node, selectors, declareLayers(layer, node), depth + 1, isUncertain);
        // A container's size takes layout to know. Text that may be shown is kept, since a lost column is the worse fault.
        else if (name === 'container') visit(node, selectors, layer, depth + 1, true);
        else if (
          test &&
          node.first &&
          getOrCompute(answers, `${name} ${node.params}`, () => test(node.params))
        )
          visit(node, selectors, layer, depth + 1, isUncertain);
      }
    }
  };
  const outermost = createLayer();
  for (const sheet of sheets) visit(sheet, '', outermost, 0);
  rankLayers(outermost, 0);
  return declarations;
}

/** Returns a name in lower case and without its escapes. */
function readKeyword(text: string): string {
  if (!text.includes('\\')) return text.trim().toLowerCase();
  try {
    const [[part]] = parseSelector(text);
    return 'name' in part ? part.name.toLowerCase() : '';
  } catch {
    return '';
  }
}

function nestSelectors(inner: readonly string[], outer: string): string {
  const copies = inner.length + inner.join('').split('&').length;
  if (copies * outer.length > MAX_NESTED_SELECTOR_LENGTH) return '';
  return inner
    .map((selector) => {
      const written = selector.replace(NESTING_SELECTOR, (token) =>
        token === '&' ? `:is(${outer})` : token,
      );
      return written === selector || /^[>+~]/.test(selector) ? `:is(${outer}) ${written}` : written;
    })
    .join(',');
}

function createLayer(): Layer {
  return { inner: new Map(), rank: 0 };
}

/** Returns the last layer that a rule names. A rule that names none has a layer of its own. */
function declareLayers(outer: Layer, rule: AtRule): Layer {
  let layer = outer;
  for (const path of rule.params.split(',')) {
    layer = outer;
    for (const name of path.trim().split('.', MAX_NESTING))
      layer = getOrCompute(layer.inner, name || rule, createLayer);
  }
  return layer;
}

/** Returns the next free rank. */
function rankLayers(layer: Layer, first: number): number {
  layer.rank = first;
  for (const inner of layer.inner.values()) layer.rank = rankLayers(inner, layer.rank);
  return layer.rank + 1;
}
