// The sites whose visits are saved. Each is a match pattern, which is also what the browser grants.

import { toMatchPattern } from '../../jobs/model/new-jobs.ts';
import { database, write } from './database.ts';

export const ALL_SITES = ['http://*/*', 'https://*/*'];

export async function listSites(): Promise<string[]> {
  // The browser throws at a key that is no match pattern, and would then grant no other site either.
  return (await (await database()).getAllKeys('sites')).filter((key) => /^https?:\/\/[^/\s]+\/\*$/.test(key));
}

export async function setSites(patterns: readonly string[], isRemembered: boolean): Promise<void> {
  await write(['sites'], (transaction) => {
    const store = transaction.objectStore('sites');
    return Promise.all(
      patterns.map(async (pattern) =>
        isRemembered ? store.put({ since: Date.now() }, pattern) : store.delete(pattern),
      ),
    );
  });
}

export async function isRemembered(url: string): Promise<boolean> {
  const sites = await listSites();
  return (
    /^https?:/.test(url) &&
    (sites.includes(toMatchPattern(url)) || ALL_SITES.every((pattern) => sites.includes(pattern)))
  );
}
