// Finds times that are counted back from now, such as "3 minutes ago" and "vor 2 Tagen".

/** These words follow the length of time, these precede it, and these need none. */
const AFTER = 'ago|fa|geleden|sedan|siden|temu|назад|тому|atrás';
const BEFORE = 'vor|il y a|hace|há|przed|před|pred';
const ALONE = 'just now|moments? ago|gerade eben|à l.instant|ahora mismo|только что';

/** The full pattern is slow to compile, so it is made only once a text has one of its key words. */
const KEY_WORD = new RegExp(`(?<![a-z])(?:${AFTER}|${BEFORE}|${ALONE})(?![a-z])|前|刚刚|たった今`, 'i');

/** A pattern is tried at each digit of a run, so its numbers are bounded, at more digits than any count has. */
const COUNT = String.raw`\d{1,15}`;

const UNIT_STEMS = `se[ck] seg min hour day week month year moment stund std tag woch monat jahr heure jour semain mois an
  hora día dia seman mes mês año or giorn settiman uur dag wek maand jaar tim veck uke uge mån år godz dni dzie tydz
  tygod miesi lat rok сек мин час д недел месяц год лет`;

let pattern: RegExp | undefined;

function compilePattern(): RegExp {
  // `\b` knows only ASCII.
  const [start, end] = [String.raw`(?<![\p{Ll}\p{Lu}])`, String.raw`(?![\p{Ll}\p{Lu}])`];
  const unit = String.raw`(?:s|m|h|d|w|y|mo|hrs?|(?:${UNIT_STEMS.replace(/\s+/g, '|')})\p{L}{0,6})\.?`;
  const length = `(?:(?:${COUNT}|an?|one|a few|some|eine[mr]?|une?|una|um|uma|een|en|quelques) ?${unit},? ?){1,3}`;
  return new RegExp(
    [
      `${start}(?:(?:about|over|almost|less than) )?(?:${length}|time )(?:${AFTER})${end}`,
      String.raw`${start}(?:${BEFORE}) (?:\p{L}+ )?${length}${end}`,
      `${start}(?:${ALONE})${end}`,
      `${COUNT} ?(?:秒|分钟?|分鐘|小时|小時|時間|天|日|周|週間|个月|[かヶ]月|年)前|刚刚|たった今`,
    ].join('|'),
    'giu',
  );
}

export function findRelativeTimes(text: string): [start: number, end: number][] {
  if (!KEY_WORD.test(text)) return [];
  pattern ??= compilePattern();
  return [...text.matchAll(pattern)].map(({ 0: found, index }) => [index, index + found.length]);
}
