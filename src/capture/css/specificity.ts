import { type Selector, SelectorType } from 'css-what';
import { sumOf } from '../../core/iterables.ts';
import { listNested } from '../../core/page/selectors/parse.ts';

/** The three counts of a specificity are digits of one number, in a base that no real selector's counts reach. */
const CLASS = 1024;
const ID = CLASS * CLASS;

export function computeSpecificity(selector: readonly Selector[]): number {
  return sumOf(selector, (part) => {
    if (part.type === SelectorType.Tag) return 1;
    if (part.type === SelectorType.Attribute) return readName(part)?.startsWith('#') ? ID : CLASS;
    if (part.type !== SelectorType.Pseudo || part.name === 'where') return 0;
    const nested = listNested(part).reduce((most, inner) => Math.max(most, computeSpecificity(inner)), 0);
    return nested + (Array.isArray(part.data) && part.name !== 'host' ? 0 : CLASS);
  });
}

/** Returns `tag`, `.class` or `#id` for those kinds of selector. css-what marks the last two as `quirks`. */
export function readName(part: Selector): string | undefined {
  if (part.type === SelectorType.Tag) return part.name.toLowerCase();
  if (part.type !== SelectorType.Attribute || part.ignoreCase !== 'quirks') return undefined;
  return (part.name === 'id' ? '#' : '.') + part.value;
}
