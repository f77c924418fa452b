// Words that change by themselves: the time of an update, "3 minutes ago", counters, tokens.
import type { NoiseReason, TextRange } from '../model/change.ts';

const any = (words: string): string => `(?:${words.trim().split(/\s+/).join('|').replaceAll('~', ' ')})`;

/** `\b` knows only ASCII. */
const [START, END] = [String.raw`(?<![\p{Ll}\p{Lu}])`, String.raw`(?![\p{Ll}\p{Lu}])`];

const UPDATED = any(String.raw`
  updated? modified as~of last~(?:change|edit|check|review|revis|refresh|sync|build|run|fetch)\p{L}* generated refreshed
  retrieved printed accessed (?:current|local|server)~time time~now today~is
  aktualisier\p{L}* stand(?=:|~\d|~vom) zuletzt~\p{L}+ letzte~änderung mis\p{L}{0,2}~à~jour actualis\p{L}* modifi[ée]\p{L}*
  actualiz\p{L}* atualiz\p{L}* aggiorna\p{L}* bijgewerkt laatst~gewijzigd oppdatert opdateret uppdaterad\p{L}* päivitetty
  z?aktualiz\p{L}* frissít\p{L}* posodob\p{L}* ažurir\p{L}* güncelle\p{L}* обновл\p{L}* оновл\p{L}* актуализ\p{L}* по~состоянию~на ενημ[εέ]ρ\p{L}*`);
const UPDATED_UNSPACED = '更新|截至|截止至|時点|现在时间|現在時刻';

/** The endings are listed, since "generated" and "market" begin like months too. */
const MONTH_ENDING = any(`
  r?uar[yi]? r?[ve]?ier e?r?eiro r?ero naio braio ch z s t zo ço rt ile? o g?io e i n nio ho y l?let lio gno ust[iu]?s? sto
  ro l r t?i?emb(?:er|re|ro) [ou]b(?:er|re|ro)`);
const MONTH = String.raw`(?:(?:jan|feb|f[eé]v|m[aä]a?r|a[pbv]r|ma[iyjg]|mei|ju[nli]|giu|lug|aug|ao[uû]|ago|se[pt]|o[ck]t|ott|out|nov|d[eéi][czs]|ene|gen)${MONTH_ENDING}?|(?:янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек|stycz|lut|marc|kwie|maj|czerw|lip|sierp|wrze|paźdz|listop|grud)\p{L}{0,7})\.?`;
const WEEKDAY = any(String.raw`
  (?:mon|tues?|wed|wednes|thu|thurs?|fri|sat|satur|sun)(?:day)? \p{L}{3,7}tag mittwoch (?:lun|mar|mercre|jeu|vendre|same)di dimanche
  lunes martes miércoles jueves viernes sábado domingo \p{L}{3,7}dì \p{L}{2,7}dag today yesterday heute gestern aujourd.hui hier hoy ayer oggi ieri`);

/** One piece of a date or a time. */
const PIECE = String.raw`(?:\d{1,4}(?:[-/.:]\d{1,4}){1,2}(?:T\d\d:\d\d(?::[\d.]+)?Z?)?|${START}(?:${MONTH}|${WEEKDAY}|[ap]\.?m\.?|[ECMP][SD]?T|[CE]ES?T|[BIJK]ST|GMT|UTC|uhr|noon|midnight)${END}|\d{1,4}[年月日時时分秒]|\d{1,4}(?:st|nd|rd|th|er|h\d\d)?(?![\d%]|[.,]\d))`;
const MOMENT = new RegExp(
  String.raw`${PIECE}(?:(?:[ ,.()/+-]|${START}(?:at|on|of|um|à|de|a las|alle|om|kl|в|г)${END}){0,6}${PIECE}){0,11}`,
  'giu',
);

/** A bare number is no date. */
const SURELY_A_MOMENT = new RegExp(
  String.raw`\d[-/.]\d\d?[-/.]\d|\d[:h]\d\d|\d[年月日時时]|\d ?[ap]\.?m|\d/\d|${START}(?:${MONTH}|${WEEKDAY})${END}`,
  'iu',
);

const CUE_BEFORE = new RegExp(
  String.raw`(?:${START}${UPDATED}${END}|${UPDATED_UNSPACED})[^\d.!?]{0,30}$`,
  'iu',
);
const CUE_AFTER = new RegExp(`^.{0,3}(?:${UPDATED_UNSPACED}|現在)`, 'u');

/** "Next update: 3 May" is a promise, and so is news. */
const AHEAD = /\b(?:next|nächste|prochaine|próxima|prossimo)\s+\S+[^\d]{0,12}$|次回|下次/iu;

/** A pattern is tried at each digit of a run, so the numbers in it are bounded, at more digits than any count has. */
const COUNT = String.raw`\d{1,15}`;

const UNIT = String.raw`(?:s|m|h|d|w|y|mo|hrs?|${any(String.raw`
  se[ck] seg min hour day week month year moment stund std tag woch monat jahr heure jour semain mois an hora día dia seman mes mês año
  or giorn settiman uur dag wek maand jaar tim veck uke uge mån år godz dni dzie tydz tygod miesi lat rok сек мин час д недел месяц год лет`)}\p{L}{0,6})\.?`;
const AMOUNT = String.raw`(?:(?:${COUNT}|an?|one|a few|some|eine[mr]?|une?|una|um|uma|een|en|quelques) ?${UNIT},? ?){1,3}`;

const RELATIVE = new RegExp(
  [
    String.raw`${START}(?:(?:about|over|almost|less than) )?(?:${AMOUNT}|time )(?:ago|fa|geleden|sedan|siden|temu|назад|тому|atrás)${END}`,
    String.raw`${START}(?:vor|il y a|hace|há|przed|před|pred) (?:\p{L}+ )?${AMOUNT}${END}`,
    String.raw`${START}(?:just now|moments? ago|gerade eben|à l.instant|ahora mismo|только что)${END}`,
    String.raw`${COUNT} ?(?:秒|分钟?|分鐘|小时|小時|時間|天|日|周|週間|个月|[かヶ]月|年)前|刚刚|たった今`,
  ].join('|'),
  'giu',
);

const COUNTED = any(String.raw`
  views? shares? likes? followers? subscribers? visitors? visits? hits reads online watching viewing people~(?:are~)?(?:viewing|watching|looking)
  (?:users?|guests?|members?)~online aufrufe besucher\p{L}* vues visiteurs abonnés partages visitas vistas visualiza\p{L}* visualizzazioni
  seguidores weergaven bezoekers visninga?e?r wyświetle\p{L}* просмотр\p{L}*`);
const FIGURE = String.raw`\d[\d.,]{0,20}(?: \d{3}){0,5} ?[kKmM万]?\+?`;
const COUNTER = new RegExp(
  [
    String.raw`${FIGURE}(?= ?(?:${COUNTED}${END}|次?(?:浏览|瀏覽|阅读|播放)|回視聴|閲覧|いいね))`,
    String.raw`(?<=(?:${START}${COUNTED}:|visitor (?:number|no\.?|#)|viewed|浏览量?|阅读量?|点击量?|閲覧数|アクセス数)[:： ]{0,2})${FIGURE}`,
    String.raw`(?<=(?:response time|latency|ping|took|(?:generated|rendered|loaded|served) in)\W{1,4})[\d.,]+`,
  ].join('|'),
  'giu',
);

const COPYRIGHT_YEAR = /(?<=(?:©|\(c\)|copyright)[^\d]{0,40})(?:19|20)\d\d(?: ?[-–] ?\d{4})?/giu;
const MACHINE_TIME = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d[\d.]*(?:Z|[+-]\d\d:?\d\d)?/g;

/** A checksum is a long random text too, and is what its page is for. A random text has a digit early on. */
const TOKEN =
  /(?<=(?:token|nonce|session|request|trace|ray|build|revision|correlation)(?:[ _-]?id)?\W{1,4})(?=[\w.-]{0,100}\d)[\w.-]{6,}/gi;

/** In characters: how far before a date a word can still be about it. */
const CUE_REACH = 60;

export interface Volatile {
  stretch: TextRange;
  reason: NoiseReason;
}

/** `label` is the line before, which may say what this one is, as "Last updated" does. */
export function volatileIn(text: string, label = ''): Volatile[] {
  const found: Volatile[] = [];
  const add = (
    pattern: RegExp,
    reason: NoiseReason,
    holds: (match: RegExpExecArray) => boolean = () => true,
  ): void => {
    for (const match of text.matchAll(pattern))
      if (holds(match)) found.push({ stretch: [match.index, match.index + match[0].length], reason });
  };
  add(RELATIVE, 'relative-time');
  add(COUNTER, 'counter');
  add(COPYRIGHT_YEAR, 'timestamp');
  add(MACHINE_TIME, 'timestamp');
  add(TOKEN, 'token');
  add(MOMENT, 'timestamp', ({ 0: moment, index }) => {
    const lead =
      index < 3 ? `${label.slice(-CUE_REACH)} ` : text.slice(Math.max(0, index - CUE_REACH), index);
    const isCued =
      CUE_BEFORE.test(lead) || CUE_AFTER.test(text.slice(index + moment.length, index + moment.length + 8));
    return isCued && SURELY_A_MOMENT.test(moment) && !AHEAD.test(lead);
  });
  if (/^[\d.,\s]+[kKmM万]?$/.test(text) && new RegExp(`^${COUNTED}:?$`, 'iu').test(label))
    found.push({ stretch: [0, text.length], reason: 'counter' });
  return found;
}

/** Whether a line is a date or a time and nothing else. */
export function isMoment(text: string): boolean {
  return (
    text.length <= CUE_REACH && SURELY_A_MOMENT.test(text) && !/[\p{L}\d]/u.test(text.replace(MOMENT, ''))
  );
}
