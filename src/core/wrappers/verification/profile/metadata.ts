// What a page says about itself for machines. It outlives redesigns, because search engines depend on it.
import { append, getOrCompute } from '../../../iterables.ts';
import type { Page } from '../../../page/page.ts';
import { normalizeText, textSimilarity, textOfNode } from '../../../page/text.ts';

/** By source, such as `ld:Recipe.author.name` or `meta:og:title`: its texts, in order. */
export type Metadata = ReadonlyMap<string, readonly string[]>;

/** Deeper JSON-LD describes other things than the page's own. */
const MAX_DEPTH = 6;
const MAX_TEXTS = 5000;

const ENTITIES: Record<string, string | undefined> = {
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  apos: "'",
  nbsp: ' ',
};

const known = new WeakMap<Page, Metadata>();

export function metadataOf(page: Page): Metadata {
  return getOrCompute(known, page, () => {
    const found = new Map<string, string[]>();
    for (const [source, text] of [...page.jsonLd.flatMap(textsInJsonLd), ...textsInMarkup(page)])
      if (text.trim()) append(found, source, plain(text));
    return found;
  });
}

function textsInMarkup(page: Page): [string, string][] {
  const texts: [string, string][] = [['title', page.title]];
  for (const [id, { tag, attributes, hidden }] of page.nodes.entries()) {
    const name = tag === 'meta' ? (attributes.property ?? attributes.name ?? attributes.itemprop) : undefined;
    if (name) texts.push([`meta:${name.toLowerCase()}`, attributes.content ?? '']);
    else if (tag === 'h1' && !hidden) texts.push(['h1', textOfNode(page, id)]);
  }
  return texts;
}

function textsInJsonLd(script: string): [string, string][] {
  const texts: [string, string][] = [];
  const visit = (value: unknown, path: string, depth: number): void => {
    if (depth > MAX_DEPTH || texts.length >= MAX_TEXTS) return;
    if (typeof value === 'string' || typeof value === 'number') texts.push([`ld:${path}`, String(value)]);
    else if (Array.isArray(value)) for (const item of value) visit(item, path, depth + 0.5);
    else if (typeof value === 'object' && value !== null) {
      const type = '@type' in value ? String([value['@type']].flat()[0]) : '';
      for (const [key, inner] of Object.entries(value)) {
        if (key === '@graph' || key === 'mainEntity') visit(inner, '', depth + 0.5);
        else if (!key.startsWith('@')) visit(inner, `${path || type}.${key}`, depth + 1);
      }
    }
  };
  try {
    // Sites leave raw line breaks in their strings.
    visit(JSON.parse(script.replace(/\p{Cc}/gu, ' ')), '', 0);
  } catch {
    // A site's broken JSON-LD says nothing.
  }
  return texts;
}

/** Sites put markup and entities into these texts. */
function plain(text: string): string {
  return text
    .replace(/&(?:#(x?[\da-f]{1,5})|(\w+));/gi, (whole, code: string | undefined, name: string) =>
      code ? String.fromCodePoint(Number(`0${code}`) || 32) : (ENTITIES[name] ?? whole),
    )
    .replace(/<\/?[a-z][^<>]*>/gi, ' ')
    .replace(/\s+/g, ' ')
    .trim();
}

/** A page's own wording differs a little from its metadata's: a site's name after a title, a description cut short. */
export const MIN_SOURCE_AGREEMENT = 0.8;

/** Longer texts are compared by their start. */
const MAX_COMPARED = 3000;

/** From 0 to 1: how well a source's texts say what some values say. */
export function agreementWith(said: readonly string[], values: readonly string[], isMany: boolean): number {
  const cut = (text: string): string => normalizeText(text.slice(0, MAX_COMPARED));
  const own = cut(values.join(' '));
  const whole = isMany ? [said.join(' '), said.join(' ').replaceAll(',', ' ')] : said.slice(0, 3);
  return Math.max(0, ...whole.map((text) => (isSameFigure(text, own) ? 1 : textSimilarity(cut(text), own))));
}

/** JSON-LD writes `49.00` where the page shows `49,00 €`. */
function isSameFigure(said: string, shown: string): boolean {
  const digits = (text: string): string => text.replace(/[.,]0{1,2}(?!\d)/, '').replace(/\D/g, '');
  return (
    /^\d+(?:\.\d+)?$/.test(said) && /^\D{0,8}[\d.,']+\D{0,8}$/.test(shown) && digits(said) === digits(shown)
  );
}

/** Sources that mean the same. A redesign often brings another plug-in, which writes another of them. */
const SYNONYMS = [
  /^(?:ld:(?!Person|Organi|Web[sS]ite|Image)\w*\.(?:name|headline)|meta:(?:og:|twitter:)?title|h1)$/,
  /^(?:ld:(?!Person|Organi|Web[sS]ite|Image)\w*\.description|meta:(?:og:|twitter:)?description)$/,
  /^(?:ld:\w*\.(?:author|creator)(?:\.name)?|meta:(?:article:|parsely-)?author)$/,
  /^(?:ld:\w*\.keywords|meta:(?:(?:news_)?keywords|article:tag))$/,
  /^(?:ld:\w*\.offers\.(?:price|lowPrice)|meta:(?:(?:og|product):price:amount|price))$/,
  /^ld:\w*\.recipeInstructions(?:\.itemListElement)?(?:\.text)?$/,
];

/** The texts of each source on a page that stands for one of those that a field matched. */
export function sourcesLike(page: Page, sources: readonly string[]): (readonly string[])[] {
  const untyped = (source: string): string => source.replace(/^ld:\w*(?=\.(?!name$|description$))/, 'ld:');
  const paths = new Set(sources.map(untyped));
  const meanings = SYNONYMS.filter((pattern) => sources.some((source) => pattern.test(source)));
  return [...(sources.length > 0 ? metadataOf(page) : [])]
    .filter(([source]) => paths.has(untyped(source)) || meanings.some((pattern) => pattern.test(source)))
    .map(([, texts]) => texts);
}
