// Works out which words of the record card the user has selected, by pointer or by keyboard.

import type { Extent, NodeId } from '../../../core/page/page.ts';
import { scanWords } from '../../../core/page/words.ts';

export function selectedExtent(): Extent | undefined {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return undefined;
  const range = selection.getRangeAt(0);
  const pieces = [...document.querySelectorAll<HTMLElement>('.record-card [data-offset]')].filter(
    (piece) => piece.firstChild && range.intersectsNode(piece.firstChild),
  );
  const pointIn = (
    piece: HTMLElement,
    container: Node,
    offset: number,
    otherwise: number,
  ): [NodeId, number] => [
    Number(piece.parentElement?.dataset.node),
    Number(piece.dataset.offset) + (container === piece.firstChild ? offset : otherwise),
  ];
  const last = pieces.at(-1);
  if (!last) return undefined;
  const [start, from] = pointIn(pieces[0], range.startContainer, range.startOffset, 0);
  const [end, to] = pointIn(last, range.endContainer, range.endOffset, last.textContent.length);
  selection.removeAllRanges();
  return { start, from, end: end + 1, to };
}

export function textNodeExtent(target: EventTarget | null): Extent | undefined {
  const id = target instanceof Element ? target.closest<HTMLElement>('[data-node]')?.dataset.node : undefined;
  return id === undefined ? undefined : { start: Number(id), end: Number(id) + 1 };
}

/** An arrow key moves the selection to the next word. With Shift, it moves only the selection's end. */
export function moveWordSelection(
  { key, shiftKey }: KeyboardEvent,
  id: NodeId,
  text: string,
  run: Extent | undefined,
): Extent | undefined {
  const step = key === 'ArrowRight' ? 1 : key === 'ArrowLeft' ? -1 : 0;
  const words: { from: number; to: number }[] = [];
  scanWords(text, (_, from, to) => words.push({ from, to }));
  if (step === 0 || words.length === 0) return undefined;
  const first = words.findIndex(({ from }) => run?.start === id && from === run.from);
  const keepsStart = shiftKey && first >= 0;
  const moving = keepsStart ? words.findIndex(({ to }) => to === run?.to) : first;
  const last = Math.max(keepsStart ? first : 0, Math.min(words.length - 1, moving + step));
  return { start: id, end: id + 1, from: words[keepsStart ? first : last].from, to: words[last].to };
}
