// Splits a changed line into runs of kept, removed and added words, for any kind of display.
import type { Change } from './model/change.ts';

export interface DiffSegment {
  kind: 'same' | 'removed' | 'added';
  text: string;
}

/**
 * Returns old and new words in one sequence. Edits that are noise show their new words, unless the whole line is noise.
 */
export function splitIntoSegments({ type, before, after, edits, noise }: Change): DiffSegment[] {
  if (type === 'addition') return [{ kind: 'added', text: after }];
  if (type === 'deletion') return [{ kind: 'removed', text: before }];
  const segments: DiffSegment[] = [];
  let position = 0;
  for (const edit of edits.filter(({ reason }) => noise || !reason)) {
    const gap =
      edit.after[0] === edit.after[1] && edit.after[0] > 0 && before[edit.before[0] - 1] === ' ' ? ' ' : '';
    segments.push(
      { kind: 'same', text: after.slice(position, edit.after[0]) + gap },
      { kind: 'removed', text: before.slice(...edit.before) },
      { kind: 'added', text: after.slice(...edit.after) },
    );
    position = edit.after[1];
  }
  return [...segments, { kind: 'same' as const, text: after.slice(position) }].filter(
    ({ text }) => text !== '',
  );
}
