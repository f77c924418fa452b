// Says what is wrong with a label, and what the page has that is most like it.
import { InputError } from '../../errors.ts';
import { maxBy } from '../../iterables.ts';
import { imageOf, isImage, isLink, linkOf } from '../../page/addresses.ts';
import { TEXT } from '../../page/page.ts';
import { shorten, textSimilarity } from '../../page/text.ts';
import { splitWords } from '../../page/words.ts';
import type { Range, Tokens } from '../tokens.ts';
import { textIn, type ValueType } from '../values.ts';

/** Enough of a value to recognise it, and to compare it quickly with every stretch of a page. */
const QUOTED_LENGTH = 80;

/** More tokens than a large page has; past them the nearest text is not worth the wait. */
const MAX_SEARCHED = 200_000;

export function quote(text: string): string {
  return `"${shorten(text, QUOTED_LENGTH)}"`;
}

export function notFound(
  tokens: Tokens,
  scope: Range,
  field: string,
  type: ValueType,
  text: string,
  where: string,
): InputError {
  const wanted = text.slice(0, QUOTED_LENGTH);
  const options =
    type === 'text' ? stretchesOf(tokens, scope, splitWords(wanted).length) : addressesOf(tokens);
  const nearest = maxBy(options, (option) =>
    textSimilarity(wanted, type === 'text' ? option : option.slice(-wanted.length)),
  );
  return new InputError(
    `Field "${field}": ${quote(text)} is not ${where}.${nearest ? ` The nearest text is ${quote(nearest)}.` : ''}`,
  );
}

/** Every short text node, and every run of about as many words as the label has. */
function* stretchesOf(tokens: Tokens, scope: Range, length: number): Generator<string> {
  for (let start = scope.start; start < Math.min(scope.end, scope.start + MAX_SEARCHED); start++) {
    if (!tokens.isText(start)) continue;
    const id = tokens.nodes[start];
    const { text } = tokens.page.nodes[id];
    if (start === tokens.first[id] && text.length <= 2 * QUOTED_LENGTH) yield text.trim();
    if (start + length <= tokens.after[id]) yield textIn(tokens, { start, end: start + length });
  }
}

function addressesOf({ page }: Tokens): string[] {
  return page.nodes.flatMap((node, id) =>
    node.tag === TEXT ? [] : isLink(node) ? linkOf(page, id) : isImage(node) ? imageOf(page, id) : [],
  );
}
