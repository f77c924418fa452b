// What is known of one field on one page, for the checks to judge.
import { shorten } from '../../page/text.ts';
import { findText } from '../learning/occurrences.ts';
import type { Tokens } from '../model/tokens.ts';
import type { Likeness } from './profile/matcher.ts';
import type { Observation } from './profile/observations.ts';
import { sourcesLike } from './profile/metadata.ts';
import type { Profile } from '../model/profile.ts';

export interface Case extends Observation {
  tokens: Tokens;
  whole: Profile;
  likeness: Likeness;
  texts: string[];
  isRedesigned: boolean;
  all: readonly Observation[];
}

/** Values that look less like the old ones than this are another kind of thing. */
export const ALIEN_LOOK = 0.08;

const QUOTE_LENGTH = 30;

export function quote(text: string): string {
  return `"${shorten(text, QUOTE_LENGTH)}"`;
}

/** What the page's metadata gives for the field, if the page also shows that. */
export function shownWitness({ field, tokens, likeness }: Case): string | undefined {
  const body = tokens.first[tokens.page.nodes.findIndex(({ tag }) => tag === 'body')] ?? 0;
  return sourcesLike(tokens.page, likeness.profile.sources)
    .map(([first]) => (field.type !== 'list' && field.many ? first.split(/, ?/)[0] : first))
    .find(
      (text) =>
        likeness.look([text]) > ALIEN_LOOK &&
        findText(tokens, text).some(({ start }) => start > body && !tokens.concealed[tokens.nodes[start]]),
    );
}
