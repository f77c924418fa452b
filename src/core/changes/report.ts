// Renders a version of a page, or a comparison of two, as one HTML document that runs nothing and loads nothing.
import { groupBy } from '../iterables.ts';
import { isWebAddress, linkOf } from '../page/addresses.ts';
import { HEADING_TAGS } from '../page/tags.ts';
import type { Change } from './model/change.ts';
import type { Difference } from './diff.ts';
import type { Line, Outline } from '../page/outline.ts';
import { type DiffSegment, splitIntoSegments } from './segments.ts';

/** This many unchanged lines are shown on each side of a change. */
const CONTEXT = 2;

const STYLE = `
:root { color-scheme: light dark; }
body { max-width: 60em; margin: auto; padding: 1em 1.5em; background: light-dark(#fff, #1b201f); font: 14px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { font-size: 1.4em; } h2, h3, h4, h5, h6 { font-size: 1.1em; } p { margin: .4em 0; }
a { color: inherit; } .li::before { content: '• '; }
table { width: 100%; border-collapse: collapse; table-layout: fixed; }
td { padding: .25em .6em; border-bottom: 1px solid #8883; vertical-align: top; }
ins { background: #2da44e40; text-decoration: underline; } del { background: #f8514940; }
.noise, .fold, small { color: light-dark(#5a6762, #9dada6); } .noise ins, .noise del { background: #8882; }
.fold td { background: #8881; font-size: .85em; text-align: center; } small { display: block; }`;

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function renderDocument(title: string, body: string): string {
  const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`;
  return `<!doctype html>\n<html lang="en"><meta charset="utf-8">${policy}<title>${escapeHtml(title)}</title><style>${STYLE}</style>\n${body}\n`;
}

/** Renders a page's headings, paragraphs, list items, table rows and links. */
export function renderReadableHtml(outline: Outline): string {
  const { page, lines } = outline;
  const rowOf = ({ part }: Line): object =>
    page.nodes[part.parent?.element ?? 0].tag === 'tr' ? (part.parent ?? part) : part;
  const textOf = (line: Line): string => {
    const address = line.links.length === 1 ? linkOf(page, line.links[0]) : '';
    return isWebAddress(address)
      ? `<a href="${escapeHtml(address)}" target="_blank" rel="noreferrer">${escapeHtml(line.text)}</a>`
      : escapeHtml(line.text);
  };
  const blocks = [...groupBy(lines, rowOf).values()].map((group) => {
    if (group.length > 1)
      return `<table><tr>${group.map((line) => `<td dir="auto">${textOf(line)}</td>`).join('')}</tr></table>`;
    const tag = page.nodes[group[0].part.element]?.tag ?? 'p';
    return HEADING_TAGS.has(tag)
      ? `<${tag} dir="auto">${textOf(group[0])}</${tag}>`
      : `<p dir="auto"${tag === 'li' ? ' class="li"' : ''}>${textOf(group[0])}</p>`;
  });
  return renderDocument(page.title, blocks.join('\n').replaceAll('</table>\n<table>', '\n'));
}

export function renderComparisonHtml(
  after: Outline,
  { changes, summary }: Difference,
  layout: 'inline' | 'side-by-side',
): string {
  const shown = groupBy(
    changes.filter(({ type, noise }) => type !== 'move' || !noise),
    ({ line }) => line,
  );
  const row = (segments: readonly DiffSegment[], className = '', note = ''): string => {
    const cell = (without?: DiffSegment['kind']): string =>
      `<td dir="auto">${segments
        .filter(({ kind }) => kind !== without)
        .map(renderSegment)
        .join('')}${without === 'added' ? '' : note}</td>`;
    return `<tr class="${className}">${layout === 'inline' ? cell() : cell('added') + cell('removed')}</tr>`;
  };
  const rows: string[] = [];
  let folded = 0;
  for (let index = 0; index <= after.lines.length; index++) {
    const own = shown.get(index) ?? [];
    const isNear = Array.from({ length: 2 * CONTEXT + 1 }, (_, offset) => index + offset - CONTEXT).some(
      (near) => shown.has(near),
    );
    if (folded > 0 && (isNear || index === after.lines.length))
      rows.push(
        `<tr class="fold"><td colspan="${layout === 'inline' ? 1 : 2}">${folded} unchanged</td></tr>`,
      );
    folded = isNear ? 0 : folded + 1;
    for (const change of own)
      rows.push(row(splitIntoSegments(change), change.noise ? 'noise' : '', renderNote(change)));
    if (isNear && after.lines[index] && own.every(({ type }) => type === 'deletion'))
      rows.push(row([{ kind: 'same', text: after.lines[index].text }]));
  }
  const details = summary.details
    .slice(0, 2 * CONTEXT + 1)
    .map((detail) => `<p class="li" dir="auto">${escapeHtml(detail)}</p>`);
  return renderDocument(
    `Changes to ${after.page.title}`,
    `<h1>${escapeHtml(summary.headline || 'No real change')}</h1>${details.join('')}<table>${rows.join('\n')}</table>`,
  );
}

function renderSegment({ kind, text }: DiffSegment): string {
  const tag = kind === 'added' ? 'ins' : 'del';
  return kind === 'same' ? escapeHtml(text) : `<${tag}>${escapeHtml(text)}</${tag}>`;
}

function renderNote({ type, link, reason }: Change): string {
  const notes = [
    type === 'move' && 'moved',
    link && `link: ${link.before} → ${link.after}`,
    reason && `noise: ${reason}`,
  ].filter(Boolean);
  return notes.length > 0 ? `<small>${escapeHtml(notes.join(' · '))}</small>` : '';
}
