// RoadRunner's string mismatches, word by word: "In stock (19 available)" and "In stock (7 available)" differ in one field.

import { diffArrays } from 'diff';
import { capitalise } from '../page/text.ts';
import { looksLikeDate } from '../values/dates.ts';

/** Longer texts are prose, in which shared words are chance. */
const MAX_WORDS = 60;
/** In a longer text, a template is at least this share of the words. In a short one, a single word will do. */
const MIN_TEMPLATE_SHARE = 0.3;
const SHORT_WORDS = 7;
const MAX_PIECE_WORDS = 8;

const WORDS = /[()]|[,.;](?= |$)|(?:[^\s(),.;]|[,.;](?! |$))+/g;
const LITTLE_WORD = /^(?:the|of|and|an?|to|in|for|is|are|[ap]m)$/i;
const LEADS_IN = /^(?:by|on|at|from|von|am|par|por|no|[-–|·•/])$|:$/i;

export interface Piece {
  /** From the template's words beside it; empty if they say nothing. */
  name: string;
  /** For each of the values. */
  texts: string[];
}

/** The parts of some values that lie between the words that all of them share. None if they share no wording. */
export function piecesOf(values: readonly string[]): Piece[] {
  const words = values.map((value) => [...value.matchAll(WORDS)]);
  if (new Set(values).size < 2 || words.some(({ length }) => length > MAX_WORDS)) return [];
  const plain = words.map((matches) => matches.map(([word]) => word));
  const shared = plain.reduce((some, others) =>
    diffArrays(some, others).flatMap(({ added, removed, value }) => (added || removed ? [] : value)),
  );
  const template = shared.filter(
    (word) => !/\d/.test(word) && !/^[ap]m$/i.test(word) && !looksLikeDate(`${word} 1`),
  );
  if (!isTemplate(template, plain)) return [];
  const cuts = values.map((value, index) => cutAt(value, words[index], template));
  const pieces = cuts[0].map((_, gap): Piece => {
    const texts = cuts.map((cut) => cut[gap]);
    const [before, after] = [template[gap - 1] ?? '', template[gap] ?? ''];
    const isCount = texts.every((text) => /^[\d.,]+k?$/.test(text));
    const word = [...(isCount ? [after] : []), before].find(
      (each) => /^\p{L}{3}/u.test(each) && !LITTLE_WORD.test(each),
    );
    return { name: capitalise(word?.replace(/:$/, '') ?? ''), texts };
  });
  return pieces.filter(
    ({ texts }) =>
      new Set(texts).size > 1 &&
      texts.every((text) => text !== '' && text.split(' ').length <= MAX_PIECE_WORDS),
  );
}

function isTemplate(template: readonly string[], values: readonly string[][]): boolean {
  const longest = Math.max(...values.map(({ length }) => length));
  const telling = template.filter(
    (word) => LEADS_IN.test(word) || (/^\p{Ll}/u.test(word) && !LITTLE_WORD.test(word)),
  );
  const hasFigures = values.every((words) => words.some((word) => /\d/.test(word)));
  const isShort = longest <= SHORT_WORDS || (hasFigures && longest <= 2 * SHORT_WORDS);
  return (
    (telling.length > 0 || template.includes('(')) &&
    (isShort || template.length >= MIN_TEMPLATE_SHARE * longest)
  );
}

/** What lies before each word of the template, and after the last. A comma within a date stays in it. */
function cutAt(value: string, words: readonly RegExpExecArray[], template: readonly string[]): string[] {
  const cuts: string[] = [];
  let from = 0;
  for (const { 0: word, index } of words) {
    if (word !== template[cuts.length]) continue;
    const isInDate =
      word === ',' && looksLikeDate(value.slice(from, index)) && /^, \d{4}/.test(value.slice(index));
    cuts.push(isInDate ? '' : value.slice(from, index).trim());
    if (!isInDate) from = index + word.length;
  }
  return [...cuts, value.slice(from).trim()];
}
