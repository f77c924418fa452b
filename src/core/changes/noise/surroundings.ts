// Names the place of a line, so that it can be recognised in another version of the page.
import { hashText } from '../../hash.ts';
import type { Line, Outline } from '../../page/outline.ts';
import { NO_NODE } from '../../page/page.ts';
import { firstClassOf } from '../../page/tree.ts';

/**
 * Returns a name for a line's place that lasts from version to version. In a list, it names that field of every record.
 */
export function spotOf({ page }: Outline, { part, text }: Line): string {
  const { nodes } = page;
  const names: string[] = [];
  for (let id = part.element; id !== NO_NODE && names.length < 6; id = nodes[id].parent) {
    names.push(
      `${nodes[id].tag}.${firstClassOf(nodes[id])}#${nodes[id].attributes.id?.replace(/\d.*/, '') ?? ''}`,
    );
  }
  const isCell = nodes[part.wrapper]?.tag === 'td';
  // A plain paragraph is like every other, so it is known by how it begins.
  const isPlain =
    (names[0]?.endsWith('.#') && names[1]?.endsWith('.#') !== false) ||
    (nodes[part.element]?.tag === 'p' && names[0].endsWith('.#'));
  const own = isCell
    ? String(part.parent?.children.indexOf(part))
    : isPlain
      ? text.replace(/\d+/g, '').split(/\s+/).slice(0, 2).join(' ')
      : '';
  return (hashText(`${names.join()} ${own}`) >>> 0).toString(36);
}
