// Says of each field whether a wrapper still gets it right, and if not, why it thinks so.
import type { Page } from '../../page/page.ts';
import { keyOfPath, type FieldPath } from '../model/catalog.ts';
import { applyWrapper } from '../rules/extract.ts';
import { hasValues, type Extracted } from '../model/extracted.ts';
import { getOwn } from '../model/labels.ts';
import { tokensOf } from '../model/tokens.ts';
import type { Wrapper } from '../model/wrapper.ts';
import type { FieldEvidence } from './field-evidence.ts';
import { checkMissingItems, checkMissingValues } from './missing-data.ts';
import { checkWrongValues } from './wrong-data.ts';
import { detectErrorPage, saysEmpty } from './error-pages.ts';
import { ProfileMatcher } from './profile/matcher.ts';
import { observe, listTexts } from './profile/observations.ts';
import { isRedesigned as hasNewTemplate, isSameSite } from './profile/template.ts';

export interface Verdict {
  /** These are the names from the top of the catalog down to the field. */
  field: FieldPath;
  healthy: boolean;
  /** The reason is in plain words. It is empty for a healthy field. */
  reason: string;
}

export interface Health {
  healthy: boolean;
  /** These say what is wrong, and give each cause once. */
  reasons: string[];
  verdicts: Verdict[];
}

export const UNKNOWN_SITE_MESSAGE = 'The page has too little in common with those that the wrapper knows.';

export function verify(
  wrapper: Wrapper,
  page: Page,
  record: Extracted = applyWrapper(wrapper, page),
): Health {
  const tokens = tokensOf(page);
  const observations = observe(wrapper.fields, [{ tokens, record }]);
  const pageProfile = wrapper.profile;
  const isRedesigned = pageProfile !== undefined && hasNewTemplate(pageProfile, tokens);
  const general = checkPage(wrapper, page, record);
  const reasons = new Map<string, string>();
  const verdicts = observations.map((observation): Verdict => {
    const { path, fieldValues } = observation;
    const profile = getOwn(pageProfile?.fields, keyOfPath(path));
    const own =
      pageProfile && profile && profile.count > 0 && fieldValues.length > 0
        ? checkField({
            ...observation,
            tokens,
            pageProfile,
            matcher: new ProfileMatcher(profile),
            texts: listTexts(fieldValues),
            isRedesigned,
            observations,
          })
        : undefined;
    const inherited = fieldValues.length === 0 ? reasons.get(keyOfPath(path.slice(0, -1))) : undefined;
    const reason = general ?? inherited ?? (own && `${path[path.length - 1]} ${own}.`) ?? '';
    reasons.set(keyOfPath(path), reason);
    return { field: path, healthy: reason === '', reason };
  });
  const causes = [...new Set(reasons.values())].filter(Boolean);
  return { healthy: causes.length === 0, reasons: causes, verdicts };
}

function checkPage({ profile, fields }: Wrapper, page: Page, record: Extracted): string | undefined {
  const hasItems = [...record.lists.values()].some(({ length }) => length > 0);
  const filled = [...record.values.values()].filter(({ length }) => length > 0).length;
  // A heading and a paragraph can be found on any page, and more fields only on the right one.
  const hasFewValues = !hasItems && filled <= 2;
  const errorPage = hasFewValues ? detectErrorPage(page, { profile }) : undefined;
  if (errorPage) return errorPage.message;
  if (
    hasFewValues &&
    filled > 0 &&
    profile &&
    hasNewTemplate(profile, tokensOf(page)) &&
    !isSameSite(profile, tokensOf(page))
  )
    return UNKNOWN_SITE_MESSAGE;
  const isListing = fields.some(({ type }) => type === 'list');
  if (hasValues(record) || (isListing && (profile || saysEmpty(page)))) return undefined;
  return 'The wrapper finds nothing on the page.';
}

function checkField(evidence: FieldEvidence): string | undefined {
  return evidence.field.type === 'list'
    ? checkMissingItems(evidence)
    : (checkMissingValues(evidence) ?? checkWrongValues(evidence));
}
