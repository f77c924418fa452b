// The proxies that the environment names, for fetches and for the browser.
import { unescape } from 'node:querystring';
import type { LaunchOptions } from 'playwright-core';
import type { Dispatcher } from 'undici';
import { InputError } from '../../core/errors.ts';
import { isWebAddress } from '../../core/page/addresses.ts';
import { LOAD_TIMEOUT_MS } from '../../network/download.ts';

export interface Proxies {
  http: URL | undefined;
  https: URL;
  /** The hosts to reach directly, each with its subdomains. */
  exceptions: string[];
}

/** Returns undefined if no proxy is set. A variable in lower case wins, as it does for curl. */
export function readProxies(environment: NodeJS.ProcessEnv = process.env): Proxies | undefined {
  const read = (name: string): string => (environment[name.toLowerCase()] || environment[name] || '').trim();
  const exceptions = read('NO_PROXY')
    .split(/[\s,]+/)
    .filter(Boolean);
  if (exceptions.includes('*')) return undefined;
  const http = parseProxy('HTTP_PROXY', read('HTTP_PROXY'));
  const https = parseProxy('HTTPS_PROXY', read('HTTPS_PROXY')) ?? http;
  return https && { http, https, exceptions: exceptions.map((host) => host.replace(/^\*?\./, '')) };
}

/** The value may hold a password, so an error does not repeat it. */
function parseProxy(name: string, value: string): URL | undefined {
  if (!value) return undefined;
  const address = value.includes('://') ? value : `http://${value}`;
  if (!isWebAddress(address) || /%(?![\da-f]{2})/i.test(address))
    throw new InputError(`${name} must be an http(s) address, such as http://proxy.example.com:3128.`);
  return new URL(address);
}

let dispatcher: Promise<Dispatcher> | undefined;

/** `fetch`, through a proxy if one is set. Only then is the library loaded, since that slows the start. */
export async function fetchThroughProxy(url: string, options: RequestInit): Promise<Response> {
  const proxies = readProxies();
  if (!proxies) return fetch(url, options);
  return fetch(url, {
    ...options,
    dispatcher: await (dispatcher ??= createDispatcher(proxies)),
  } as RequestInit);
}

async function createDispatcher({ http, https, exceptions }: Proxies): Promise<Dispatcher> {
  const { EnvHttpProxyAgent, Pool } = await import('undici');
  return new EnvHttpProxyAgent({
    httpProxy: http?.href ?? '',
    httpsProxy: https.href,
    noProxy: exceptions.join(','),
    // Most proxies refuse a tunnel to port 80, so plain HTTP is forwarded, as browsers do it.
    proxyTunnel: false,
    // A tunnel that is never granted outlives its aborted request, and would keep the process for five minutes.
    clientFactory: (origin, options) => new Pool(origin, { ...options, headersTimeout: LOAD_TIMEOUT_MS }),
  });
}

/** Playwright takes one proxy and answers its request for a password. Chromium's own flag names one for each scheme. */
export function toLaunchOptions({ http, https, exceptions }: Proxies): Pick<LaunchOptions, 'args' | 'proxy'> {
  const { username, password } = https.username ? https : (http ?? https);
  // Chromium reaches loopback directly unless the first rule says otherwise, and later rules win.
  const bypass = ['<-loopback>', ...exceptions.flatMap((host) => [host, `*.${host}`])];
  return {
    proxy: { server: https.origin, username: unescape(username), password: unescape(password) },
    args: [
      `--proxy-server=${http ? `http=${http.origin};` : ''}https=${https.origin}`,
      `--proxy-bypass-list=${bypass.join(';')}`,
    ],
  };
}
