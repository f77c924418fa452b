// Finds words that change by themselves: the time of an update, "3 minutes ago", counters and tokens.
import { findDates } from '../../values/dates.ts';
import { findRelativeTimes } from '../../values/relative-times.ts';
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

const CUE_BEFORE = new RegExp(
  String.raw`(?:${START}${UPDATED}${END}|${UPDATED_UNSPACED})[^\d.!?]{0,30}$`,
  'iu',
);
const CUE_AFTER = new RegExp(`^.{0,3}(?:${UPDATED_UNSPACED}|現在)`, 'u');

/** "Next update: 3 May" is a promise, and so is news. */
const AHEAD = /\b(?:next|nächste|prochaine|próxima|prossimo)\s+\S+[^\d]{0,12}$|次回|下次/iu;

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

/** A word can be about a date that comes up to this many characters after it. */
const CUE_REACH = 60;

export interface VolatileRange {
  stretch: TextRange;
  reason: NoiseReason;
}

/** `label` is the line before, which may say what this one is, as "Last updated" does. */
export function findVolatileRanges(text: string, label = ''): VolatileRange[] {
  const found = findRelativeTimes(text).map((stretch): VolatileRange => ({
    stretch,
    reason: 'relative-time',
  }));
  const add = (pattern: RegExp, reason: NoiseReason): void => {
    for (const match of text.matchAll(pattern))
      found.push({ stretch: [match.index, match.index + match[0].length], reason });
  };
  add(COUNTER, 'counter');
  add(COPYRIGHT_YEAR, 'timestamp');
  add(MACHINE_TIME, 'timestamp');
  add(TOKEN, 'token');
  for (const [start, end] of findDates(text)) {
    const lead =
      start < 3 ? `${label.slice(-CUE_REACH)} ` : text.slice(Math.max(0, start - CUE_REACH), start);
    const isCued = CUE_BEFORE.test(lead) || CUE_AFTER.test(text.slice(end, end + 8));
    if (isCued && !AHEAD.test(lead)) found.push({ stretch: [start, end], reason: 'timestamp' });
  }
  if (/^[\d.,\s]+[kKmM万]?$/.test(text) && new RegExp(`^${COUNTED}:?$`, 'iu').test(label))
    found.push({ stretch: [0, text.length], reason: 'counter' });
  return found;
}
