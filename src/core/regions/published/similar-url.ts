// DSE's first step chooses, of the pages that a page links to, the one whose address is most like its own.
import { maxBy, shareOf } from '../../iterables.ts';
import { isLink, isWebAddress, linkOf } from '../../page/addresses.ts';
import type { Page } from '../../page/page.ts';

/** Following one of these would act on the user's account, and not merely read. */
const ACTION = /log-?(?:out|off)|sign-?out|delete|remove|unsubscribe|add[-_]?to|cart|basket|checkout|vote/i;

function partsOf({ pathname, search }: URL): string[] {
  const query = search.slice(1).split('&').filter(Boolean);
  return [
    ...pathname
      .split('/')
      .filter(Boolean)
      .map((step, depth) => `${depth}/${step}`),
    ...query,
    ...query.map((pair) => pair.split('=')[0]),
  ];
}

export function findSimilarUrl(page: Page): string | undefined {
  if (!isWebAddress(page.url)) return undefined;
  const own = new URL(page.url);
  const parts = partsOf(own);
  const links = page.nodes
    .flatMap((node, id) => (isLink(node) && !node.hidden ? [linkOf(page, id)] : []))
    .filter(isWebAddress)
    .map((link) => new URL(link));
  const others = links.filter(
    ({ origin, pathname, search }) =>
      origin === own.origin &&
      pathname + search !== own.pathname + own.search &&
      !ACTION.test(pathname + search),
  );
  return maxBy(others, (link) => {
    const theirs = partsOf(link);
    return (
      Number(link.pathname === own.pathname) +
      shareOf(parts, (part) => theirs.includes(part)) +
      shareOf(theirs, (part) => parts.includes(part))
    );
  })?.href;
}
