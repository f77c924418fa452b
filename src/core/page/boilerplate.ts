// Tells which lines of a page are not its content, from the areas that they lie in and from their words.
import { getOrCompute } from '../iterables.ts';
import { runToCompletion } from '../task.ts';
import { Area } from './area-names.ts';
import { CONTENT_AREAS, PageAreas } from './areas.ts';
import type { Line, Outline, OutlinePart } from './outline.ts';
import { Totals } from './totals.ts';

/** A line is in the site's frame, in a widget that comes and goes, or among links that the site rotates. */
export type BoilerplateKind = 'frame' | 'widget' | 'rotation';

/** As the last words of a long page, a version number is the site's own build and not its subject. */
const BUILD = /^(?:version|build|v)\W{0,2}\d+\.\d+\.\d\S*$/i;
const MIN_LONG_PAGE_LINES = 40;
const LAST_WORDS_FROM = 0.95;

const CONSENT =
  /\b(?:we|site|website|wir|nous|utilizamos|usamos|utilizziamo|wij)\b.{0,80}\bcookie|\b(?:accept|reject|allow) (?:all|cookies)\b|alle akzeptieren|tout accepter/i;
const EMBEDDED = /^(?:tweets by|powered by|select language)\b/i;

/** A consent banner is a few lines, whereas a page about cookies is many. */
const MAX_BANNER_LINES = 8;

interface OutlineAreas {
  areas: PageAreas;
  hasMain: boolean;
}

const known = new WeakMap<Outline, OutlineAreas>();

function getAreas(outline: Outline): OutlineAreas {
  return getOrCompute(known, outline, () => {
    const { page, lines } = outline;
    const scope = { start: lines[0]?.nodes[0] ?? 0, end: (lines.at(-1)?.nodes.at(-1) ?? -1) + 1 };
    return {
      areas: runToCompletion(PageAreas.of(page, runToCompletion(Totals.of(page)), scope)),
      hasMain: page.nodes.some(({ tag, attributes }) => tag === 'main' || attributes.role === 'main'),
    };
  });
}

/** Returns undefined for a line of content. `isClock` says that the line is only a date or a time. */
export function classifyBoilerplate(
  outline: Outline,
  line: Line,
  isClock = false,
): BoilerplateKind | undefined {
  const { areas, hasMain } = getAreas(outline);
  const area = areas.confirmedAt(outline.page.nodes[line.nodes[0]].parent);
  const isOutside = !(area & CONTENT_AREAS);
  const isLink = line.links.length > 0;
  if (area & Area.widget || EMBEDDED.test(line.text) || isInConsentBanner(outline, line.part))
    return 'widget';
  if (area & Area.menu || (area & Area.footer && isOutside)) return 'frame';
  const { length } = outline.lines;
  if (BUILD.test(line.text) && length >= MIN_LONG_PAGE_LINES && line.part.first >= length * LAST_WORDS_FROM)
    return 'frame';
  // A price or a notice may stand in a header or a sidebar, so only their links and clocks are boilerplate.
  if (area & Area.header && isOutside && (isLink || isClock)) return 'frame';
  if (area & Area.promotion || (area & Area.sidebar && isOutside && hasMain && isLink)) return 'rotation';
  return undefined;
}

/** Tests whether a line or a block lies inside a row or a card of some list. */
export function isInRecord(outline: Outline, part: OutlinePart): boolean {
  return part.parent !== undefined && getAreas(outline).areas.isInRecord(part.wrapper);
}

function isInConsentBanner(outline: Outline, part: OutlinePart): boolean {
  const { areas, hasMain } = getAreas(outline);
  let block = part;
  while (block.parent && block.parent.end - block.parent.first <= MAX_BANNER_LINES) block = block.parent;
  const isAtEdge =
    !(areas.confirmedAt(block.element) & CONTENT_AREAS) &&
    (block.first === 0 || block.end === outline.lines.length || hasMain);
  const lines = outline.lines.slice(block.first, block.end);
  return isAtEdge && block !== outline.root && lines.some(({ text }) => CONSENT.test(text));
}
