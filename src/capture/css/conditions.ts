// Answers `@media` and `@supports` for a current browser in a common laptop's window, as `--render` has it.
import { compileQuery, matches } from 'media-query-fns';
import parseValue, { type FunctionNode, type Node as ValueNode } from 'postcss-value-parser';
import { dropSpaces, parsePrelude } from './parse.ts';

const WINDOW = {
  widthPx: 1366,
  heightPx: 768,
  deviceWidthPx: 1366,
  deviceHeightPx: 768,
  dppx: 1,
  prefersColorScheme: 'light',
} as const;

const UNITS = { widthPx: WINDOW.widthPx, heightPx: WINDOW.heightPx };

/** Conditions are evaluated by recursion. One that is longer than any real one, and may nest as deep, is false. */
const MAX_CONDITION_LENGTH = 2000;

/** Sheets test for these prefixes to single out other browsers. */
const FOREIGN_PREFIX = /-(?:ms|moz|o|apple)-|-webkit-touch-callout/i;

/** A condition is undefined for a feature that is not known, which stays unknown under `not`. */
type Truth = boolean | undefined;

export function matchesMedia(queries: string): boolean {
  if (queries.length > MAX_CONDITION_LENGTH) return false;
  const list: ValueNode[][] = [[]];
  for (const node of parsePrelude(queries)) {
    if (node.type === 'div' && node.value === ',') list.push([]);
    else if (!isWord(node, 'only')) list[list.length - 1].push(node);
  }
  return queries.trim() === '' || list.some((query) => evaluate(query, testMediaFeature) === true);
}

export function isSupported(condition: string): boolean {
  return (
    condition.length <= MAX_CONDITION_LENGTH &&
    evaluate(parsePrelude(condition), (feature) => !FOREIGN_PREFIX.test(feature)) === true
  );
}

/** The library is given one feature at a time, because it takes exponential time to expand `not` and `or`. */
function testMediaFeature(feature: string): Truth {
  if (feature.lastIndexOf('(') > 0) return undefined;
  try {
    const query = compileQuery(feature, UNITS);
    return query.invalidFeatures.length > 0 ? undefined : matches(query, WINDOW);
  } catch {
    return undefined;
  }
}

function evaluate(nodes: readonly ValueNode[], test: (feature: string) => Truth): Truth {
  const isNegated = isWord(nodes[0], 'not');
  const terms = nodes.slice(Number(isNegated));
  const operators = terms.filter((_, index) => index % 2 === 1);
  const isDisjunction = isWord(operators[0], 'or');
  if (terms.length % 2 === 0 || !operators.every((node) => isWord(node, isDisjunction ? 'or' : 'and')))
    return undefined;
  const values = terms
    .filter((_, index) => index % 2 === 0)
    .map((node) =>
      isGroup(node) ? evaluate(dropSpaces(node.nodes), test) : test(parseValue.stringify(node)),
    );
  if (values.includes(isDisjunction)) return isDisjunction !== isNegated;
  return values.includes(undefined) ? undefined : isDisjunction === isNegated;
}

/** Tells whether brackets hold further conditions, and not one feature. */
function isGroup(node: ValueNode): node is FunctionNode {
  if (node.type !== 'function' || node.value !== '') return false;
  const [first] = dropSpaces(node.nodes);
  return first?.type === 'function' || isWord(first, 'not');
}

function isWord(node: ValueNode | undefined, word: string): boolean {
  return node?.type === 'word' && node.value.toLowerCase() === word;
}
