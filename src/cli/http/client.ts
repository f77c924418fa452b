// Requests as the command line sends them: under its own name, through any proxy, and with the run's cookies.
import type { CookieJar } from 'tough-cookie';
import type { HttpClient } from '../../network/download.ts';
import { fetchThroughProxy } from './proxy.ts';

const USER_AGENT = 'Mozilla/5.0 (compatible; Gleaner)';

/** Each client has cookies of its own, which are never written to disk. */
export function createHttpClient(): HttpClient {
  let jar: Promise<CookieJar> | undefined;
  return {
    async fetch(url, options) {
      const headers = new Headers(options.headers);
      headers.set('user-agent', USER_AGENT);
      const cookies = await (await jar)?.getCookieString(url);
      if (cookies) headers.set('cookie', cookies);
      const response = await fetchThroughProxy(url, { ...options, headers });
      // As in a browser, a cookie that is malformed or meant for another domain is passed over.
      for (const cookie of response.headers.getSetCookie())
        await (await (jar ??= createJar())).setCookie(cookie, url, { ignoreError: true });
      return response;
    },
  };
}

/** The library brings the list of public suffixes, which a run that meets no cookie need not load. */
async function createJar(): Promise<CookieJar> {
  const { CookieJar } = await import('tough-cookie');
  return new CookieJar(undefined, { looseMode: true });
}
