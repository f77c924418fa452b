// Maps the core's error pages to the states of watches and collections.
import type { Page } from '../core/page/page.ts';
import {
  detectErrorPage,
  type ErrorPage,
  type ExpectedPage,
} from '../core/wrappers/verification/error-pages.ts';

export interface Trouble {
  status: 'failing' | 'signed-out' | 'needs-permission' | 'broken';
  reason: string;
  code?: ErrorPage['code'];
}

export function needsUser({ status, code }: Trouble): boolean {
  return status !== 'failing' || code === 'challenge';
}

export function impostorIn(page: Page, url: string, baseline: Page | undefined): Trouble | undefined {
  return toTrouble(detectErrorPage(page, { url, baseline }));
}

export function noticeOn(page: Page, profile: ExpectedPage['profile']): Trouble | undefined {
  return toTrouble(detectErrorPage(page, { profile }));
}

function toTrouble(error: ErrorPage | undefined): Trouble | undefined {
  if (!error) return undefined;
  const { code, message } = error;
  return { status: code === 'sign-in' || code === 'moved' ? 'signed-out' : 'failing', reason: message, code };
}
