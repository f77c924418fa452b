// Says of each field whether a wrapper still gets it right, and if not, why it thinks so.
import type { Page } from '../../page/page.ts';
import { keyOfPath, type FieldPath } from '../model/catalog.ts';
import { applyWrapper } from '../rules/extract.ts';
import { hasValues, type Extracted } from '../model/extracted.ts';
import { entry } from '../model/labels.ts';
import { tokensOf } from '../model/tokens.ts';
import type { Wrapper } from '../model/wrapper.ts';
import type { Case } from './field-evidence.ts';
import { missingItems, missingValues } from './missing-data.ts';
import { wrongValues } from './wrong-data.ts';
import { detectErrorPage, saysEmpty } from './error-pages.ts';
import { Likeness } from './profile/matcher.ts';
import { observe, textsIn } from './profile/observations.ts';
import { isRedesigned as hasNewTemplate, isSameSite } from './profile/template.ts';

export interface Verdict {
  /** The names from the top of the catalog down to the field. */
  field: FieldPath;
  healthy: boolean;
  /** In plain words; empty for a healthy field. */
  reason: string;
}

export interface Health {
  healthy: boolean;
  /** What is wrong, each cause once. */
  reasons: string[];
  verdicts: Verdict[];
}

export const FOREIGN_PAGE = 'The page has too little in common with those that the wrapper knows.';

export function verify(
  wrapper: Wrapper,
  page: Page,
  record: Extracted = applyWrapper(wrapper, page),
): Health {
  const tokens = tokensOf(page);
  const all = observe(wrapper.fields, [{ tokens, record }]);
  const whole = wrapper.profile;
  const isRedesigned = whole !== undefined && hasNewTemplate(whole, tokens);
  const general = faultOfPage(wrapper, page, record);
  const reasons = new Map<string, string>();
  const verdicts = all.map((observation): Verdict => {
    const { path, holdings } = observation;
    const profile = entry(whole?.fields, keyOfPath(path));
    const own =
      whole && profile && profile.count > 0 && holdings.length > 0
        ? faultOf({
            ...observation,
            tokens,
            whole,
            likeness: new Likeness(profile),
            texts: textsIn(holdings),
            isRedesigned,
            all,
          })
        : undefined;
    const inherited = holdings.length === 0 ? reasons.get(keyOfPath(path.slice(0, -1))) : undefined;
    const reason = general ?? inherited ?? (own && `${path[path.length - 1]} ${own}.`) ?? '';
    reasons.set(keyOfPath(path), reason);
    return { field: path, healthy: reason === '', reason };
  });
  const causes = [...new Set(reasons.values())].filter(Boolean);
  return { healthy: causes.length === 0, reasons: causes, verdicts };
}

function faultOfPage({ profile, fields }: Wrapper, page: Page, record: Extracted): string | undefined {
  const hasItems = [...record.lists.values()].some(({ length }) => length > 0);
  const filled = [...record.values.values()].filter(({ length }) => length > 0).length;
  // A heading and a paragraph can be found on any page, and more fields only on the right one.
  const isSlight = !hasItems && filled <= 2;
  const errorPage = isSlight ? detectErrorPage(page, { profile }) : undefined;
  if (errorPage) return errorPage.message;
  if (
    isSlight &&
    filled > 0 &&
    profile &&
    hasNewTemplate(profile, tokensOf(page)) &&
    !isSameSite(profile, tokensOf(page))
  )
    return FOREIGN_PAGE;
  const isListing = fields.some(({ type }) => type === 'list');
  if (hasValues(record) || (isListing && (profile || saysEmpty(page)))) return undefined;
  return 'The wrapper finds nothing on the page.';
}

function faultOf(facts: Case): string | undefined {
  return facts.field.type === 'list' ? missingItems(facts) : (missingValues(facts) ?? wrongValues(facts));
}
