// Reads and finds numbers and prices, in the convention of the page that wrote them.
import { sampleEvenly } from '../iterables.ts';
import type { Page } from '../page/page.ts';

export type DecimalMark = '.' | ',';

export interface Amount {
  value: number;
  /** This is how many digits followed the decimal mark. */
  decimals: number;
  /** These hold the currency or percent sign as written, on the side where it was written. */
  prefix: string;
  suffix: string;
}

export interface FoundAmount extends Amount {
  /** This is the amount as it was written, from `start` up to `end`. */
  text: string;
  start: number;
  end: number;
}

const CODES =
  'USD|EUR|GBP|CHF|CAD|AUD|NZD|JPY|CNY|INR|BRL|MXN|SEK|NOK|DKK|PLN|CZK|HUF|RON|BGN|RUB|UAH|TRY|ZAR|KRW';
const ABBREVIATIONS = String.raw`kr\.?|zł|Kč|Ft|lei|kn|Rs\.?|Fr\.|лв\.?|руб\.?|грн`;
const SIGNS = String.raw`\p{Sc}|元|円|원|تومان|ریال`;

/** A sign may have its country before it, as in `US $`. */
const CURRENCY = String.raw`[A-Z]{1,3} ?\p{Sc}|${SIGNS}|${CODES}|${ABBREVIATIONS}`;

/** Among other words, letters are a currency only where they are a whole word. */
const CURRENCY_IN_TEXT = String.raw`(?:${SIGNS}|(?<![A-Za-zА-я])(?:${CODES}|${ABBREVIATIONS})(?![A-Za-zА-я]))`;

/** This only marks out what may be an amount, for `readAmount` to judge. In `5 $6`, the sign belongs to the 6. */
const AMOUNT_IN_TEXT = new RegExp(
  String.raw`(?:(?<!\S)[-−])?(?:${CURRENCY_IN_TEXT} ?)?(?:\d{1,3}(?:[ '’]\d{3}(?!\d)){1,5}(?:[.,]\d+)?|\d+(?:[.,]\d+)*)(?:${CURRENCY_IN_TEXT}| ${CURRENCY_IN_TEXT}(?!\d)| ?%)?`,
  'gu',
);
const ANY_CURRENCY = new RegExp(CURRENCY_IN_TEXT, 'u');

/** A price may have one short word before it, and a range or a unit after it: "from $5 per night". */
const PRICE_LEAD = /^(?:\p{L}{2,8} )?$/u;
const PRICE_TAIL = /^(?: ?(?:[-–/]|to|per) ?.{1,12})?$/;

const AMOUNT = new RegExp(
  String.raw`^([-+−]?)(?:(${CURRENCY}) ?)?([-+−]?)(\d(?:[\d.,'’ ]*\d)?|[.,]\d+)(?:[.,][-–]{1,2})?(?: ?(${CURRENCY}|%))?$`,
  'u',
);

/** No amount is written with more characters, and the patterns need not look at longer texts. */
const MAX_AMOUNT_LENGTH = 40;

/** A double, and so a spreadsheet, holds no more digits exactly. Longer runs are identifiers. */
const MAX_DIGITS = 15;

/** Digits come in groups of three, or of two before the last as in India, with one kind of separator throughout. */
const GROUPED = /^[1-9]\d{0,2}([.,'’ ])(?:(?:\d{3}\1)*|(?:\d{2}\1)+)\d{3}$/;

/** Reads a text that is one number or price and nothing else. `007` is a code, not a number. */
export function readAmount(text: string, mark: DecimalMark): Amount | undefined {
  const match =
    text.length <= MAX_AMOUNT_LENGTH && !/[a-z]{4}/.test(text) ? AMOUNT.exec(toLatinDigits(text)) : null;
  if (!match) return undefined;
  const [, outerSign, prefix = '', innerSign, digits, suffix = ''] = match;
  const sign = outerSign + innerSign;
  const [whole, fraction = '', ...rest] = digits.split(markShownBy(digits) ?? mark);
  const plain = GROUPED.test(whole) ? whole.replace(/\D/g, '') : whole;
  const isTelephone = sign === '+' && (whole.includes(' ') || whole.length > 6) && !prefix && !suffix;
  if (rest.length > 0 || sign.length > 1 || isTelephone || (prefix && suffix === '%')) return undefined;
  if (
    !/^(?:0|[1-9]\d*)?$/.test(plain) ||
    !/^\d*$/.test(fraction) ||
    plain.length + fraction.length > MAX_DIGITS
  )
    return undefined;
  const value = Number(`${plain}.${fraction}0`);
  return {
    value: sign === '-' || sign === '−' ? 0 - value : value,
    decimals: fraction.length,
    prefix,
    suffix,
  };
}

export function isPrice(amount: Amount | undefined): boolean {
  return amount !== undefined && (amount.prefix !== '' || (amount.suffix !== '' && amount.suffix !== '%'));
}

/** Returns every amount among the words of a text, in order. */
export function findAmounts(text: string, mark: DecimalMark): FoundAmount[] {
  return [...toLatinDigits(text).matchAll(AMOUNT_IN_TEXT)].flatMap(({ 0: written, index: start }) => {
    const amount = readAmount(written, mark);
    const end = start + written.length;
    return amount ? [{ ...amount, text: text.slice(start, end), start, end }] : [];
  });
}

/** Tests whether a text is a price with at most a word before it and a range or a unit after it. */
export function looksLikePrice(text: string): boolean {
  const price = mentionsCurrency(text) ? findAmounts(text, '.').find(isPrice) : undefined;
  return (
    price !== undefined &&
    PRICE_LEAD.test(text.slice(0, price.start)) &&
    PRICE_TAIL.test(text.slice(price.end))
  );
}

export function mentionsCurrency(text: string): boolean {
  return ANY_CURRENCY.test(text);
}

/** Returns the decimal mark that a number's own spelling settles, as `1.299,00` and `4.5` do and `1,299` does not. */
function markShownBy(digits: string): DecimalMark | undefined {
  const marks = digits.match(/[.,]/g) as DecimalMark[] | null;
  if (!marks) return undefined;
  const last = marks[marks.length - 1];
  if (marks.length > 1 && marks[0] === last) return last === '.' ? ',' : '.';
  return GROUPED.test(digits) ? undefined : last;
}

/** Returns the decimal mark that most of the amounts among some texts show, if any show one. */
function markShownByMost(texts: Iterable<string>): DecimalMark | undefined {
  let lead = 0;
  for (const text of texts) {
    const digits = readAmount(text, '.') && AMOUNT.exec(toLatinDigits(text))?.[4];
    const mark = digits && markShownBy(digits);
    if (mark) lead += mark === '.' ? 1 : -1;
  }
  return lead === 0 ? undefined : lead > 0 ? '.' : ',';
}

/** Goes by the column's own numbers, and else by `usual`, which is the page's mark. */
export function detectColumnDecimalMark(
  usual: DecimalMark | undefined,
  cells: readonly string[],
): DecimalMark {
  return (
    markShownByMost(
      sampleEvenly(
        cells.filter((cell) => cell.length <= MAX_AMOUNT_LENGTH && /[.,٫٬]/.test(cell)),
        4 * PRICE_SAMPLE_SIZE,
      ),
    ) ??
    usual ??
    guessMark(cells)
  );
}

/** A page writes all its prices one way, so the first few tell. */
const PRICE_SAMPLE_SIZE = 24;

const pageMarks = new WeakMap<Page, DecimalMark | undefined>();

/** Goes by the page's prices, else by its language. Other numbers mislead: ratings and versions use a point everywhere. */
export function detectPageDecimalMark(page: Page): DecimalMark | undefined {
  if (pageMarks.has(page)) return pageMarks.get(page);
  const prices: string[] = [];
  for (const { text, hidden } of page.nodes) {
    if (text.length < 4 || text.length > MAX_AMOUNT_LENGTH || hidden || !/\d[.,]\d/.test(text)) continue;
    if (isPrice(readAmount(text.trim(), '.')) && prices.push(text.trim()) === PRICE_SAMPLE_SIZE) break;
  }
  return pageMarks.set(page, markShownByMost(prices) ?? markOfLanguage(page.language)).get(page);
}

function markOfLanguage(language: string): DecimalMark | undefined {
  // Loading a locale's data takes longer than a whole table, and most pages need none.
  if (language === '' || /^en(?:$|-(?!za))/i.test(language)) return language ? '.' : undefined;
  try {
    const [locale] = Intl.NumberFormat.supportedLocalesOf(language.replace('_', '-'));
    if (!locale) return undefined;
    return new Intl.NumberFormat(locale).format(1.5).includes(',') ? ',' : '.';
  } catch {
    // Pages declare all sorts of things as their language, or nothing.
    return undefined;
  }
}

/** Guesses for a column that nothing else settles: `1.299 €` is likelier a thousand than a price in tenths of a cent. */
function guessMark(cells: readonly string[]): DecimalMark {
  return cells.some(
    (cell) => /\d\.\d{3}\b/.test(cell) && isPrice(readAmount(cell, ',')) && !cell.includes('$'),
  )
    ? ','
    : '.';
}

/** These are the zeros of the Arabic, Persian, Devanagari and full-width digits. */
const ZEROS = [0x660, 0x6f0, 0x966, 0xff10];

export function hasDigit(text: string): boolean {
  return /[\d٠-٩۰-۹०-९０-９]/.test(text);
}

/** Keeps the length of the text, so that positions in the result hold for the original. */
export function toLatinDigits(text: string): string {
  return text.replace(/[٠-٩۰-۹०-९０-９٫٬]/g, (character) => {
    const code = character.charCodeAt(0);
    const zero = ZEROS.find((each) => code >= each && code <= each + 9);
    return zero === undefined ? (character === '٫' ? '.' : ',') : String(code - zero);
  });
}
