// Says in a few lines what changed, the most important first.
import { shorten } from '../page/text.ts';
import type { Change, Edit, TextRange } from './model/change.ts';
import type { RecordChanges } from './records.ts';

export interface Summary {
  /** The headline gives the counts, as in "2 new, 1 gone". It is empty if nothing real changed. */
  headline: string;
  /** There is one detail for each record or line: new ones first, then changed ones, then those that are gone. */
  details: string[];
}

/** So many characters of a title or a sentence are enough to recognise it. */
const MAX_TEXT = 100;
const MAX_CONTEXT = 30;

/** An edit list longer than this is a rewrite, and the new text says more. */
const MAX_EDITS = 3;

const abbreviate = (text: string): string => shorten(text.replace(/\s+/g, ' '), MAX_TEXT) || '(empty)';

/** Lines that the record changes account for are not reported twice. */
export function summarise(changes: readonly Change[], records?: RecordChanges): Summary {
  const { added = [], removed = [], changed = [] } = records ?? {};
  const reported = new Set(
    [...added, ...removed]
      .flatMap(({ fields }) => Object.values(fields))
      .concat(changed.flatMap((record) => record.changes.flatMap(({ before, after }) => [before, after]))),
  );
  const reportedWords = new Set([...reported].flatMap((text) => text.split(/\s+/)));
  const isReported = (text: string): boolean =>
    reported.has(text) ||
    text.split(/\s+/).filter((word) => reportedWords.has(word)).length * 2 >= text.split(/\s+/).length;
  const lines = changes.filter(
    (change) =>
      !change.noise &&
      !(
        reported.size > 0 &&
        isReported(
          change.link?.after ??
            (change.type === 'change' ? listChangedWords(change) : change.after || change.before),
        )
      ),
  );
  const ofType = (type: Change['type']): Change[] => lines.filter((change) => change.type === type);
  const counted = (count: number, words: string): string[] => (count > 0 ? [`${count} ${words}`] : []);
  const ofLines = (type: Change['type'], verb: string): string[] =>
    counted(ofType(type).length, `${ofType(type).length === 1 ? 'line' : 'lines'} ${verb}`);
  return {
    headline: [
      ...counted(added.length, 'new'),
      ...counted(changed.length, 'changed'),
      ...counted(removed.length, 'gone'),
      ...ofLines('addition', 'added'),
      ...ofLines('change', 'changed'),
      ...ofLines('deletion', 'removed'),
      ...ofLines('move', 'moved'),
    ].join(', '),
    details: [
      ...added.map(
        ({ title, link, details }) =>
          `New: ${abbreviate(title)}${formatDetails(details)}${link ? ` ${link}` : ''}`,
      ),
      ...changed.map(
        (record) =>
          `${abbreviate(record.title)}: ${record.changes.map(({ field, before, after }) => `${field.toLowerCase()} ${abbreviate(before)} → ${abbreviate(after)}`).join(', ')}`,
      ),
      ...removed.map(({ title }) => `Gone: ${abbreviate(title)}`),
      ...ofType('addition').map(({ after }) => `Added: ${abbreviate(after)}`),
      ...ofType('change').map(describeEdits),
      ...ofType('deletion').map(({ before }) => `Removed: ${abbreviate(before)}`),
      ...ofType('move').map(({ after }) => `Moved: ${abbreviate(after)}`),
    ],
  };
}

/** So many of a record's own fields fit in an alert's line. */
const MAX_DETAILS = 5;

function formatDetails(details: Record<string, string> = {}): string {
  return Object.entries(details)
    .slice(0, MAX_DETAILS)
    .map(([name, value]) => ` · ${name}: ${abbreviate(value)}`)
    .join('');
}

function listChangedWords({ after, before, edits }: Change): string {
  return edits
    .filter(({ reason }) => !reason)
    .map((edit) => widenToWords(after, edit.after) || widenToWords(before, edit.before))
    .join(' ');
}

/** Widens a range to the nearest spaces, so that a price keeps its sign. */
function widenToWords(text: string, [from, to]: TextRange): string {
  if (from === to) return '';
  const [lead, trail] = [
    /\S{0,12}$/.exec(text.slice(Math.max(0, from - 12), from))?.[0] ?? '',
    /^\S{0,12}/.exec(text.slice(to, to + 12))?.[0] ?? '',
  ];
  return lead + text.slice(from, to) + trail;
}

/** Describes the real edits, after the few unchanged words that come before the first. */
function describeEdits({ before, after, edits, link, label }: Change): string {
  if (link) return `${abbreviate(after)}: now links to ${link.after}`;
  const real = edits.filter(({ reason }) => !reason);
  if (label && real.length === edits.length)
    return `${abbreviate(label.replace(/:$/, ''))}: ${before} → ${after}`;
  if (real.length === 0 || real.length > MAX_EDITS) return `Changed: ${abbreviate(after)}`;
  const floor = edits.findLast((edit) => edit.after[1] <= real[0].after[0] && edit.reason)?.after[1] ?? 0;
  const lead = after
    .slice(Math.max(floor, real[0].after[0] - MAX_CONTEXT), real[0].after[0])
    .replace(/\S{0,12}$/, '');
  const context =
    real[0].after[0] - floor > MAX_CONTEXT ? `…${lead.replace(/^\S*\s/, '')}` : lead.trimStart();
  const describe = (edit: Edit): string => {
    const [was, is] = [widenToWords(before, edit.before), widenToWords(after, edit.after)];
    return was && is
      ? `${abbreviate(was)} → ${abbreviate(is)}`
      : is
        ? `+ ${abbreviate(is)}`
        : `− ${abbreviate(was)}`;
  };
  return context + real.map(describe).join(', ');
}
