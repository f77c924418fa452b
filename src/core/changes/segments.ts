// A changed line as runs of kept, removed and added words, for any kind of display.
import type { Change } from './model/change.ts';

export interface Piece {
  kind: 'same' | 'removed' | 'added';
  text: string;
}

/** Old and new words in one sequence. Edits that are noise show their new words, unless the whole line is noise. */
export function piecesOf({ type, before, after, edits, noise }: Change): Piece[] {
  if (type === 'addition') return [{ kind: 'added', text: after }];
  if (type === 'deletion') return [{ kind: 'removed', text: before }];
  const pieces: Piece[] = [];
  let position = 0;
  for (const edit of edits.filter(({ reason }) => noise || !reason)) {
    const gap =
      edit.after[0] === edit.after[1] && edit.after[0] > 0 && before[edit.before[0] - 1] === ' ' ? ' ' : '';
    pieces.push(
      { kind: 'same', text: after.slice(position, edit.after[0]) + gap },
      { kind: 'removed', text: before.slice(...edit.before) },
      { kind: 'added', text: after.slice(...edit.after) },
    );
    position = edit.after[1];
  }
  return [...pieces, { kind: 'same' as const, text: after.slice(position) }].filter(
    ({ text }) => text !== '',
  );
}
