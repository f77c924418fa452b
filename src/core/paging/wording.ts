// What the controls of a pager say, in the common languages.

import { toLatinDigits } from '../values/amounts.ts';

const NEXT = String.raw`next|older|weiter|nächste\p{L}?|vor(?:wärts)?|ältere|suivante?s?|siguientes?|próxim[ao]s?|seguinte|avançar|successiv[aoi]|avanti|prossim[ao]|volgende|nästa|næste|neste|seuraava|następn[aey]|dalej|další|ďalši[ae]|ďalej|naslednj[ai]|naprej|sl(?:j?e|i)de[ćč][ai]|következő|următoarea?|înainte|sonraki|ileri|επόμεν\p{L}{1,2}|след(?:ующ|ващ)\p{L}{1,2}|след|далее|дальше|впер[её]д|напред|наступна|далі|التالي[ة]?|بعدی?|הבא|अगला|आगे|ถัดไป|ต่อไป|tiếp(?: theo)?|sau|berikutnya|selanjutnya|下一?[页頁]|[后後]一?[页頁]|次(?:へ|の?ページへ?)?|次の\d+件|다음`;
const PAGE = String.raw`\d+|go|to|the|zur|aller|à|la|ir|a|alla|naar|na|pages?|results?|posts|entries|items|seite|beiträge|p[aá]gina|sida|side|sivu|stron[aę]|stran(?:a|ica)?|stránka|oldal|sayfa|σελίδα|страница|сторінка|صفح[ةه]|الصفحة|עמוד|trang|halaman|페이지`;

const SAYS_NEXT = new RegExp(`^(?:(?:${PAGE}) ){0,4}(?:${NEXT})(?: (?:${PAGE}))*$`, 'u');
const SAYS_BACK =
  /^(?:go to |the )*(?:prev|previous|newer|back|first|last|zurück|vorherige|letzte|erste|précédente?|derni[eè]re?|anterior|últim[ao]|precedente|ultima|vorige|laatste|назад|пред\p{L}*|последн\p{L}*|قبلی?|آخر\p{L}*|السابق\p{L}?)(?: |$)|^(?:上一?[页頁]|[尾末首][页頁]|前|最後|이전)/u;
const SAYS_MORE = new RegExp(
  [
    String.raw`^(?:(?:load|show|view|see|get|display)(?: \d+| next \d+)? more|load next)(?: \p{L}+)?(?: \d+)*$|^(?:view|show|load) \d+ more |^more(?: results| items| products| posts| articles| stories| jobs| listings)?$`,
    String.raw`^(?:mehr|weitere)(?: \p{L}+)? (?:laden|anzeigen|zeigen)$|^(?:voir|afficher|charger) (?:plus|la suite)|^plus de résultats`,
    String.raw`^(?:ver|cargar|mostrar|carregar|carica|mostra|vedi) (?:más|mais|altr[oie]|di più)|^(?:meer (?:laden|tonen|resultaten)|(?:toon|laad) meer)`,
    String.raw`^(?:visa|ladda|vis|hent) (?:fler|mer)|^(?:pokaż|załaduj|wczytaj) więcej|^(?:načíst|zobrazit) (?:další|více)|^(?:prikaži|naloži) (?:več|više)`,
    String.raw`^(?:показать|загрузить|показати|покажи|зареди) (?:ещ[её]|больше|ще|още)|^daha fazla|^(?:加载|查看|載入|显示)更多|^もっと見る|^さらに(?:表示|読み込む)|^더 ?보기|^(?:تحميل|عرض) المزيد|بیشتر$`,
  ].join('|'),
  'u',
);
/** These follow "more" on controls that have nothing to do with the list. */
const NOT_RECORDS = /info|detail|option|filter|about|categor|brand|action|link|tag|photo|repl|like/;

export type Saying = 'next' | 'back' | 'more' | 'arrow' | 'double arrow' | 'left arrow' | undefined;

export function sayingOf(label: string): Saying {
  const words =
    label
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join(' ') ?? '';
  if (words === '') {
    const signs = label.replace(/\s|\ufe0f/g, '');
    if (/^(?:[>›→⟩〉❯▶►▸➔➜➝⟶]|-+>)$/.test(signs)) return 'arrow';
    if (/^(?:»|>>|››|≫)$/.test(signs)) return 'double arrow';
    return /^[<‹←⟨〈❮◀◄«]+$/.test(signs) ? 'left arrow' : undefined;
  }
  if (SAYS_NEXT.test(words)) return 'next';
  if (SAYS_BACK.test(words)) return 'back';
  return SAYS_MORE.test(words) && !NOT_RECORDS.test(words) ? 'more' : undefined;
}

/** The number of a control that says only `7`, `[7]` or `Page 7`. */
export function numberSaid(label: string): number | undefined {
  const digits = /^\W{0,2}(?:\p{L}{1,10}\.? ){0,3}(\d{1,5})(?: ?[页頁]| \(\p{L}+\))?\W{0,2}$/u.exec(
    toLatinDigits(label),
  )?.[1];
  return digits === undefined ? undefined : Number(digits);
}
