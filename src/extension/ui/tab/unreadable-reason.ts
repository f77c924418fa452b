// Works out why a tab cannot be read.

export type UnreadableReason =
  'no-access' | 'browser-page' | 'store' | 'pdf' | 'not-html' | 'local-file' | 'refused';

const STORES =
  /^https:\/\/(?:chromewebstore\.google\.com|chrome\.google\.com\/webstore|microsoftedge\.microsoft\.com\/addons|addons\.mozilla\.org)(?:\/|$)/;

/** Explains why a tab refused the content script. Without access to a tab, the browser withholds even its address. */
export function unreadableReasonForUrl(url: string | undefined): UnreadableReason {
  if (!url) return 'no-access';
  if (STORES.test(url)) return 'store';
  if (/^[^?#]*\.pdf(?:$|[?#])/i.test(url)) return 'pdf';
  if (url.startsWith('file:')) return 'local-file';
  return /^https?:/.test(url) ? 'refused' : 'browser-page';
}

export function unreadableReasonForType(contentType: string): UnreadableReason {
  return contentType === 'application/pdf' ? 'pdf' : 'not-html';
}
