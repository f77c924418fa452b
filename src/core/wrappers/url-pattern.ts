// Decides which addresses a wrapper is for. In a pattern, `*` stands for any run of characters.
import type { CatalogNode } from './model/catalog.ts';

/** The query counts only if the pattern has one, and the fragment likewise. */
export function matchesPattern(pattern: string, url: string): boolean {
  const address = url.replace(pattern.includes('#') ? /$/ : pattern.includes('?') ? /#.*/s : /[?#].*/s, '');
  const [first, ...rest] = pattern.trim().split('*');
  const last = rest.pop();
  if (last === undefined || !address.startsWith(first)) return address === first;
  let position = first.length;
  for (const part of rest) {
    const at = address.indexOf(part, position);
    if (at < 0) return false;
    position = at + part.length;
  }
  return address.length - last.length >= position && address.endsWith(last);
}

/** An earlier pattern stays as long as it covers the examples, since the user may have written it. */
export function learnUrlPattern(
  catalog: readonly CatalogNode[],
  urls: readonly string[],
  earlier?: string,
): string {
  const known = urls.filter((url) => URL.canParse(url));
  if (earlier !== undefined && known.every((url) => matchesPattern(earlier, url))) return earlier;
  return generaliseUrls(
    known,
    catalog.every(({ type }) => type === 'list'),
  );
}

/** Keeps the path segments that the examples share and that name no one record, category or page number. */
function generaliseUrls(urls: readonly string[], isListing: boolean): string {
  if (urls.length === 0) return '*';
  const addresses = urls.map((url) => new URL(url));
  const [{ origin, protocol }] = addresses;
  if (origin === 'null') return `${protocol}*`;
  const paths = addresses.map(({ pathname }) => pathname.split('/').filter(Boolean));
  const [first] = paths;
  if (paths.every(({ length }) => length === 0)) return `${origin}/`;
  const keepsLast = isListing && first.length === 1;
  const varies = first.findIndex(
    (segment, index) =>
      /\d/.test(segment) ||
      paths.some((path) => path[index] !== segment) ||
      (index === first.length - 1 && !keepsLast && !/\.(?:php|aspx?|jsp|cgi)$/.test(segment)),
  );
  return varies < 0
    ? `${origin}/${first.join('/')}*`
    : `${origin}/${[...first.slice(0, varies), '*'].join('/')}`;
}
