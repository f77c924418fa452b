/** The first three letters of the months in English, German, French, Spanish, Italian, Dutch and Portuguese. */
const MONTH =
  '(?:jan|ene|gen|feb|f[eé]v|m[aä]r|mrt|a[pbv]r|ma[iyg]|mei|ju[nli]|giu|lug|aug|ao[uû]|ago|se[pt]|o[ckt]t|out(?=ubro|\\b(?! of))|nov|d[eéi][cz])\\p{L}{0,7}';

const DATE = new RegExp(
  [
    String.raw`\b\d{4}[-/.年]\s?\d\d?[-/.月]\s?\d\d?`,
    String.raw`\b\d\d?[-/.] ?\d\d?[-/.] ?(?:\d{4}|\d\d)\b`,
    String.raw`\b\d\d?(?:\.|st|nd|rd|th| de)? ${MONTH}\b`,
    String.raw`\b${MONTH}\.? \d{1,4}(?:st|nd|rd|th)?\b`,
    String.raw`\b(?:second|minute|min|hour|day|week|month|year)s? ago\b|^(?:today|yesterday)\b`,
  ].join('|'),
  'iu',
);

/** Room for a weekday, a time and a word such as "Posted" beside the date. */
export const MAX_DATE_LENGTH = 44;

/** Whether a text is mainly a date. It names a column; the text itself is kept as written. */
export function looksLikeDate(text: string): boolean {
  return text.length <= MAX_DATE_LENGTH && /\d|ago|day/i.test(text) && DATE.test(text);
}
