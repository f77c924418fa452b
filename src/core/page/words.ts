// Splits text into words, numbers and signs, in every script.

export const Kind = { open: 0, close: 1, word: 2, number: 3, sign: 4 } as const;
export type Kind = (typeof Kind)[keyof typeof Kind];

const Character = { unknown: 0, space: 1, letter: 2, digit: 3, sign: 4, syllable: 5, mark: 6 } as const;

/** Scripts that put no spaces between words. Each character is a word, so a value may begin anywhere. */
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}ー]/u;

const classes = new Uint8Array(0x10000);

function classify(code: number): number {
  const character = String.fromCharCode(code);
  // The second half of a surrogate pair stays with the first, as an accent stays with its letter.
  if (/[\p{M}\udc00-\udfff]|\u200c|\u200d/u.test(character)) return Character.mark;
  if (/[\s\p{Cf}]/u.test(character)) return Character.space;
  if (/\p{Nd}/u.test(character)) return Character.digit;
  if (!/\p{L}/u.test(character)) return Character.sign;
  return UNSPACED.test(character) ? Character.syllable : Character.letter;
}

function classAt(text: string, index: number): number {
  if (index >= text.length) return Character.space;
  const code = text.charCodeAt(index);
  return (classes[code] ||= classify(code));
}

/** Calls `visit` with each token. A number keeps its inner points and commas, as in `1,299.50`. */
export function scanWords(text: string, visit: (kind: Kind, start: number, end: number) => void): void {
  for (let start = 0; start < text.length;) {
    const first = classAt(text, start);
    let end = start + 1;
    if (first !== Character.space) {
      const runs = first === Character.letter || first === Character.digit;
      for (; ; end++) {
        const next = classAt(text, end);
        const isSeparator =
          first === Character.digit &&
          (text[end] === '.' || text[end] === ',') &&
          classAt(text, end + 1) === first;
        if (next !== Character.mark && !(runs && next === first) && !isSeparator) break;
      }
      visit(
        first === Character.digit
          ? Kind.number
          : first === Character.letter || first === Character.syllable
            ? Kind.word
            : Kind.sign,
        start,
        end,
      );
    }
    start = end;
  }
}

export function splitWords(text: string): string[] {
  const words: string[] = [];
  scanWords(text, (_, start, end) => words.push(text.slice(start, end)));
  return words;
}

/** Returns a hash of part of a text, ignoring the case of Latin letters. */
export function hashWord(text: string, start: number, end: number): number {
  let hash = 0x2545f491;
  for (let index = start; index < end; index++) {
    const code = text.charCodeAt(index);
    hash = Math.imul(hash ^ (code >= 65 && code <= 90 ? code + 32 : code), 0x01000193);
  }
  return hash;
}
