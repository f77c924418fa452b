import type { Runtime, Tabs } from 'webextension-polyfill';

export interface ContentSender {
  kind: 'content';
  tab: Tabs.Tab;
  url: string;
}

export type Sender = { kind: 'view' } | ContentSender;

/** Who a message is from, going by what the browser vouches for and never by what the message says. */
export function identify(
  { id, url, tab, frameId }: Runtime.MessageSender,
  own: { id: string; root: string },
): Sender | undefined {
  if (id !== own.id || url === undefined) return undefined;
  if (url.startsWith(own.root)) return { kind: 'view' };
  return tab && frameId === 0 ? { kind: 'content', tab, url } : undefined;
}
