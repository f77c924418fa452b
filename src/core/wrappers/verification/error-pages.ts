// Pages that a server sends in place of the one that was asked for. None of them may become a baseline.
import { getOutline } from '../../page/outline.ts';
import { shareOf, sumOf } from '../../iterables.ts';
import type { Page } from '../../page/page.ts';
import { digestOf, listIn, type Profile } from './profile/profile.ts';

export interface Trouble {
  status: 'failing' | 'signed-out' | 'needs-permission' | 'broken';
  /** In plain words. */
  reason: string;
}

const SIGN_IN =
  /\b(?:sign[ -]?in|log[ -]?(?:in|on)|sso|oauth2?|session (?:has )?expired|anmeld\w+|connexion|iniciar sesión|accedi|inloggen)\b|登录|ログイン/i;
const CHALLENGE =
  /just a moment|checking your browser|verify(?:ing)? (?:that )?you(?: are|'re) (?:a )?human|are you a robot|not a robot|captcha|attention required|access denied|unusual traffic|pardon our interruption|enable javascript and cookies/i;
const ERROR =
  /\b(?:40[34]|50[0234])\b|\berror\b|not found|(?:service|temporarily) unavailable|maintenance|something went wrong|bad gateway|try again later|too many requests|wartung|fehler|erreur/i;
const LOADING = /^\W*(?:loading|please wait|lädt|chargement|cargando)\b|enable javascript/i;
const NO_RESULTS =
  /\bno (?:\w+ ){0,2}(?:results?|items?|matches|products?|records?|entries|jobs?|listings?|hearings?|events?|\w+s (?:found|yet|scheduled|available))\b|\b0 results|nothing (?:found|here|yet)|\bis empty|keine \w+|aucune? \w+|sin resultados|没有|ありません/i;

/** An error, a challenge or a sign-in form is said in fewer characters than this. */
const MAX_NOTICE_LENGTH = 1500;

/** A page that has lost all but this share of its text, and has nothing new in its place, did not finish loading. */
const MAX_SHELL_SHARE = 0.35;

/** A longer title is a headline that happens to speak of an error. */
const MAX_HEAD_LENGTH = 80;

const SIGNED_OUT: Trouble = { status: 'signed-out', reason: 'The site asks you to sign in.' };
const CHALLENGED: Trouble = { status: 'failing', reason: 'The site asks whether Gleaner is a robot.' };

/** Whether only a person can get past it. */
export function needsUser(trouble: Trouble): boolean {
  return trouble.status !== 'failing' || trouble === CHALLENGED;
}

function errorPage(head: string): Trouble {
  return { status: 'failing', reason: `The site shows an error page: "${head}".` };
}

function textOf(page: Page): { lines: string[]; length: number } {
  const lines = getOutline(page).lines.map(({ text }) => text);
  return { lines, length: sumOf(lines, (line) => line.length) };
}

function asksForPassword({ nodes }: Page): boolean {
  return nodes.some(
    ({ tag, hidden, attributes }) =>
      tag === 'input' && !hidden && attributes.type?.toLowerCase() === 'password',
  );
}

/** Whether a page says that its list is empty. */
export function saysEmpty(page: Page): boolean {
  return textOf(page).lines.some((line) => line.length < MAX_NOTICE_LENGTH / 10 && NO_RESULTS.test(line));
}

/** `asked` is the watch's address, and `baseline` its last good page, if it has had one. */
export function impostorIn(page: Page, asked: string, baseline: Page | undefined): Trouble | undefined {
  const { lines, length } = textOf(page);
  const old = baseline ? textOf(baseline) : { lines: [], length: 0 };
  const known = new Set(old.lines);
  const fresh = lines.filter((line) => !known.has(line));
  const present = new Set(lines);
  const kept = baseline
    ? sumOf(old.lines, (line) => (present.has(line) ? line.length : 0)) / (old.length || 1)
    : 0;
  const isNotice = sumOf(fresh, (line) => line.length) <= MAX_NOTICE_LENGTH && kept < 0.8;
  const headings = getOutline(page)
    .lines.filter(({ part, text }) => /^h[12]$/.test(page.nodes[part.element]?.tag ?? '') && !known.has(text))
    .map(({ text }) => text);
  const heads = [
    page.title === baseline?.title ? '' : page.title,
    ...headings.slice(0, 2),
    lines.length <= 2 && lines[0] !== old.lines[0] ? (lines[0] ?? '') : '',
  ];
  const [now, usual] = [page.url || asked, baseline?.url || asked].map((address) => new URL(address));

  if (baseline && now.host !== usual.host)
    return { status: 'signed-out', reason: `It now leads to ${now.host}: it needs sign-in, or has moved.` };
  const wasSentToSignIn = now.pathname !== usual.pathname && SIGN_IN.test(now.pathname.replaceAll('_', '-'));
  const isForm =
    asksForPassword(page) &&
    !(baseline && asksForPassword(baseline) && kept > 0.5) &&
    (baseline
      ? kept < 0.95
      : isNotice && shareOf(lines, (line) => line.length > 200) === 0 && lines.length < 30);
  if (
    wasSentToSignIn ||
    isForm ||
    (baseline && isNotice && heads.some((head) => head.length < 40 && SIGN_IN.test(head)))
  )
    return SIGNED_OUT;
  if (isNotice && [...heads, ...fresh.slice(0, 3)].some((line) => CHALLENGE.test(line))) return CHALLENGED;
  const error =
    isNotice && fresh.length <= 8 && !saysEmpty(page)
      ? heads.find((head) => head.length < MAX_HEAD_LENGTH && ERROR.test(head))
      : undefined;
  if (error) return errorPage(error);
  const isLoading = fresh.length > 0 && fresh.every((line) => LOADING.test(line));
  const isShell =
    length === 0 ||
    (isLoading && kept < 0.8) ||
    (fresh.length === 0 && length <= MAX_SHELL_SHARE * old.length);
  return isShell ? { status: 'failing', reason: 'The page came without its content.' } : undefined;
}

/** The same for a page that has no baseline, only a wrapper's profile to tell the site's frame by. */
export function noticeOn(page: Page, profile: Profile | undefined): Trouble | undefined {
  const wording = new Set(listIn(profile?.wording ?? ''));
  const { lines } = getOutline(page);
  const length = sumOf(lines, ({ text }) => text.length);
  if (length - (profile?.frameLength ?? 0) > MAX_NOTICE_LENGTH) return undefined;
  const fresh = lines.filter(({ text }) => !wording.has(digestOf(text)));
  const headings = fresh.filter(({ part }) => /^h[12]$/.test(page.nodes[part.element]?.tag ?? ''));
  const heads = [page.title, ...(lines.length <= 2 ? fresh : headings).slice(0, 2).map(({ text }) => text)];
  const head = (pattern: RegExp): string | undefined =>
    heads.find((text) => text.length < MAX_HEAD_LENGTH && pattern.test(text));
  const isShort = length <= MAX_NOTICE_LENGTH;
  if (asksForPassword(page) && (head(SIGN_IN) || (isShort && length < (profile?.frameLength ?? Infinity))))
    return SIGNED_OUT;
  if (head(CHALLENGE)) return CHALLENGED;
  const error = saysEmpty(page) ? undefined : head(ERROR);
  return error === undefined ? undefined : errorPage(error);
}

export interface ErrorPage {
  code: 'sign-in' | 'moved' | 'challenge' | 'not-found' | 'error-page' | 'empty';
  message: string;
}

/** What is known of the page that should have come. */
export interface ExpectedPage {
  /** The address that was asked for. It is given where nothing else will check the page, as in a watch. */
  url?: string;
  /** Its last good version. */
  baseline?: Page;
  /** The profile of the wrapper that is to read it. */
  profile?: Profile;
}

export function detectErrorPage(
  page: Page,
  { url, baseline, profile }: ExpectedPage = {},
): ErrorPage | undefined {
  const found = url === undefined ? noticeOn(page, profile) : impostorIn(page, url, baseline);
  if (!found) return undefined;
  const code =
    found === SIGNED_OUT
      ? 'sign-in'
      : found === CHALLENGED
        ? 'challenge'
        : found.status === 'signed-out'
          ? 'moved'
          : /\b(?:404|410)\b|not found/i.test(found.reason)
            ? 'not-found'
            : found.reason.includes('error page')
              ? 'error-page'
              : 'empty';
  return { code, message: found.reason };
}
