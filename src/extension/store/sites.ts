// The sites whose visits are saved. Each is a match pattern, which is also what the browser grants.
import { database } from './database.ts';

export const ALL_SITES = ['http://*/*', 'https://*/*'];

/** Firefox grants a pattern with a port and then matches nothing by it. */
export function patternOf(url: string): string {
  const { protocol, hostname } = new URL(url);
  return `${protocol}//${hostname}/*`;
}

export async function listSites(): Promise<string[]> {
  return (await database()).getAllKeys('sites');
}

export async function setSites(patterns: readonly string[], isRemembered: boolean): Promise<void> {
  const { store, done } = (await database()).transaction('sites', 'readwrite');
  await Promise.all([
    ...patterns.map((pattern) =>
      isRemembered ? store.put({ since: Date.now() }, pattern) : store.delete(pattern),
    ),
    done,
  ]);
}

export async function isRemembered(url: string): Promise<boolean> {
  const sites = await listSites();
  return (
    /^https?:/.test(url) &&
    (sites.includes(patternOf(url)) || ALL_SITES.every((pattern) => sites.includes(pattern)))
  );
}
