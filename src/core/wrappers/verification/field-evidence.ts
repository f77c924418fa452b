// Describes what is known of one field on one page, for the checks to judge.
import { shorten } from '../../page/text.ts';
import { findText } from '../learning/occurrences.ts';
import type { Tokens } from '../model/tokens.ts';
import type { ProfileMatcher } from './profile/matcher.ts';
import type { ExtractionSample } from './profile/observations.ts';
import { findEquivalentSources } from './profile/metadata.ts';
import type { Profile } from '../model/profile.ts';

export interface FieldEvidence extends ExtractionSample {
  tokens: Tokens;
  pageProfile: Profile;
  matcher: ProfileMatcher;
  texts: string[];
  isRedesigned: boolean;
  observations: readonly ExtractionSample[];
}

/** Values that look less like the old ones than this are another kind of thing. */
export const UNRELATED_SHAPE_FIT = 0.08;

/** So much of a value is enough to recognise it in a message. */
const QUOTE_LENGTH = 30;

export function quote(text: string): string {
  return `"${shorten(text, QUOTE_LENGTH)}"`;
}

/** Returns what the page's metadata gives for the field, if the page also shows that. */
export function findShownMetadataValue({ field, tokens, matcher }: FieldEvidence): string | undefined {
  const body = tokens.first[tokens.page.nodes.findIndex(({ tag }) => tag === 'body')] ?? 0;
  return findEquivalentSources(tokens.page, matcher.profile.sources)
    .map(([first]) => (field.type !== 'list' && field.many ? first.split(/, ?/)[0] : first))
    .find(
      (text) =>
        matcher.scoreShape([text]) > UNRELATED_SHAPE_FIT &&
        findText(tokens, text).some(({ start }) => start > body && !tokens.concealed[tokens.nodes[start]]),
    );
}
