// Separates the parts of an address that say where it leads from those that only say who is asking.

const TRACKING =
  /^(?:utm_|mc_|pk_|mtm_|_hs|hsa_|_ga|_gl$|oly_|vero_)|^(?:[a-z]{1,4}clid|gbraid|wbraid|igshid|mkt_tok|ref|ref_|ref_src|referrer|source|spm|cmpid|ito|si|trk|tracking_?id)$/i;

const CREDENTIAL =
  /session|token|nonce|csrf|xsrf|signature|^(?:sid|sig|phpsessid|auth|expires|key-pair-id|policy|x-amz-.*|x-goog-.*|state|_|cb|ts|timestamp|rand|random|ver|cache.*)$/i;

/** These are parameters that name a document, however random their values look. */
const IDENTIFIER_PARAMETER = /^(?:v|id|file|doc|document|item|product|sku|uuid|guid|p|q)(?:_?id)?$/i;

const RANDOM = /^(?=.*\d)(?=.*[a-z])[\w.~+/=-]{20,}$/i;

/** These parts of a path carry a session or a referrer. */
const VOLATILE_SEGMENT = /;jsessionid=[^/]*|\/\(S\([^/]*\)\)|\/ref=[^/]*$/gi;

function isVolatileParameter(name: string, value: string): boolean {
  return (
    TRACKING.test(name) ||
    CREDENTIAL.test(name) ||
    (RANDOM.test(value) && !IDENTIFIER_PARAMETER.test(name) && !/\.[a-z]{3,4}$/i.test(value))
  );
}

function filterQuery(url: Pick<URL, 'search'>, isDropped: (name: string, value: string) => boolean): string {
  const kept = url.search
    .slice(1)
    .split('&')
    .filter((pair) => pair && !isDropped(pair.split('=')[0], pair.slice(pair.indexOf('=') + 1)));
  return kept.length > 0 ? `?${kept.join('&')}` : '';
}

/** A fragment that begins like a path is a route of a single-page application. */
function readRoute({ hash }: URL): string {
  return /^#!?\/./.test(hash) || hash.startsWith('#!') ? hash : '';
}

/** Returns the address under which a page's versions are kept. */
export function identifyPage(address: string): string {
  if (!URL.canParse(address)) return address;
  const url = new URL(address);
  const base = url.origin === 'null' ? `${url.protocol}//` : url.origin;
  return (
    base +
    url.pathname +
    filterQuery(url, (name) => TRACKING.test(name) && !/^(?:ref|source|si)$/i.test(name)) +
    readRoute(url)
  );
}

/** Returns a text that is equal for two links that lead to the same thing. */
export function normaliseLink(address: string): string {
  if (!URL.canParse(address, 'https://relative.invalid/')) return address;
  // Archives and proxies put their own address in front of the real one.
  const inner = /^[^?#]+?\/(https?:\/\/.*)/.exec(address)?.[1];
  const url = new URL(inner && URL.canParse(inner) ? inner : address, 'https://relative.invalid/');
  const path = url.pathname.replace(VOLATILE_SEGMENT, '').replace(/\/$/, '');
  const query = filterQuery(url, isVolatileParameter);
  return url.hostname.replace(/^www\./, '') + path + query + readRoute(url);
}

/** Drops tracking, sessions and the parameters that `alsoDropped` names. The rest of the address stays as it is written. */
export function dropVolatileParts(address: string, alsoDropped: RegExp): string {
  const [, path = '', search = '', fragment = ''] = /^([^?#]*)([^#]*)(.*)/s.exec(address) ?? [];
  const query = filterQuery(
    { search },
    (name, value) => alsoDropped.test(name) || isVolatileParameter(name, value),
  );
  return path.replace(VOLATILE_SEGMENT, '') + query + fragment;
}
