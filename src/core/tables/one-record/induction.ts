// Induces fields by RoadRunner's idea (Crescenzi, Mecca and Merialdo, 2001): what pages of one template share is the
// template. The pages are aligned as the records of a list are, so that a mismatch of texts is a field, a part that
// only some pages have is optional, and a part that repeats a varying number of times is a list.

import { hashText, mix } from '../../hash.ts';
import { groupBy, tally } from '../../iterables.ts';
import { joinPages } from '../../page/joining.ts';
import { type Page, type Span, TEXT } from '../../page/page.ts';
import { textOfNode } from '../../page/text.ts';
import { rootsOf, spanOf } from '../../page/tree.ts';
import { type TableField, findFields } from '../fields.ts';
import { chooseColumnName } from '../names.ts';
import { detectPageDecimalMark } from '../../values/amounts.ts';
import { hasWords } from '../parts.ts';
import { tidyFields } from '../tidy.ts';
import { runToCompletion } from '../../task.ts';
import { hideSpans } from './content.ts';
import type { DetectedField, ValueLocation } from './detected-field.ts';

/** A shared part with fewer texts may be a label with its value, and is left in to guide the alignment. */
const MIN_TEMPLATE_TEXTS = 4;
/** So many items show the learner what a list's are like. */
const MAX_LABELLED_ITEMS = 4;
/** Two like elements may be two fields. */
const MIN_REPEATS = 3;

export function induceFields(pages: readonly Page[]): DetectedField[] {
  const { page, spans } = joinPages(hideSharedParts(pages));
  const fields = tidyFields(
    page,
    runToCompletion(findFields(page, spans, detectPageDecimalMark(pages[0]) ?? '.')),
  );
  const texts = fields.filter(({ type }) => type === 'text');
  // Where every page has as many tags as the next, only their markup says that they are a list.
  const groups = [
    ...groupBy(texts, (field) =>
      mayRepeat(field) ? [field.caption, ...field.path].join(' ') : field,
    ).values(),
  ];
  return groups
    .flatMap((group) => (group.length >= MIN_REPEATS ? [group] : group.map((field) => [field])))
    .filter((group) => group.some(varies))
    .map((group) => toDetectedField(page, spans, group));
}

function mayRepeat({ path, caption }: TableField): boolean {
  return caption !== '' || path.slice(-3).some((kind) => /^(?:li|a)\b|^(?!t[dr]\b).*\./.test(kind));
}

/** A part that one page of three has is that page's accident. */
function varies({ cells }: TableField): boolean {
  const filled = cells.filter(Boolean);
  return filled.length * 2 > cells.length && new Set(filled).size > 1;
}

function toDetectedField(page: Page, spans: readonly Span[], fields: readonly TableField[]): DetectedField {
  const isFolded = fields[0].path.some((kind) => kind.endsWith('+'));
  const locateValues = ({ sources, cells }: TableField, index: number): ValueLocation[] => {
    const source = sources[index];
    if (!source || !cells[index]) return [];
    if (!isFolded) return [{ at: source, text: cells[index] }];
    return rootsOf(page, source)
      .filter((id) => page.nodes[id].tag === page.nodes[source.start].tag && hasWords(textOfNode(page, id)))
      .map((id) => ({ at: spanOf(page, id) }));
  };
  const locations = spans.map(({ start }, index) =>
    fields
      .flatMap((field) => locateValues(field, index))
      .slice(0, MAX_LABELLED_ITEMS)
      .map(({ at, text }) => ({ at: { start: at.start - start, end: at.end - start }, text })),
  );
  return {
    name: chooseColumnName(page, fields[0], undefined, []),
    type: 'text',
    many: isFolded || fields.length > 1,
    locations,
  };
}

function hideSharedParts(pages: readonly Page[]): Page[] {
  const summaries = pages.map(hashSubtrees);
  const counts = tally(summaries.flatMap(({ hashes }) => [...new Set(hashes)]));
  return pages.map((page, index) => {
    const { hashes, texts } = summaries[index];
    const shared: Span[] = [];
    for (let id = 1; id < page.nodes.length; id++) {
      if (texts[id] < MIN_TEMPLATE_TEXTS || counts.get(hashes[id]) !== pages.length) continue;
      shared.push(spanOf(page, id));
      id = page.nodes[id].end - 1;
    }
    return hideSpans(page, shared);
  });
}

/** Returns for each subtree a hash of the texts that it shows, and their number. */
function hashSubtrees({ nodes }: Page): { hashes: Int32Array; texts: Int32Array } {
  const [hashes, texts] = [new Int32Array(nodes.length), new Int32Array(nodes.length)];
  for (let id = nodes.length - 1; id > 0; id--) {
    const { tag, text, hidden, parent } = nodes[id];
    if (tag === TEXT && !hidden) [hashes[id], texts[id]] = [hashText(text.trim()), 1];
    if (texts[id] === 0) continue;
    hashes[parent] = mix(hashes[parent], hashes[id]);
    texts[parent] += texts[id];
  }
  return { hashes, texts };
}
