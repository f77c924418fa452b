// Landmarks made of the template's own words: `Price:` before a value, or `points` after it.
import { shareOf } from '../../iterables.ts';
import { HEADING_TAGS, wordSet } from '../../page/tags.ts';
import { normalizeText } from '../../page/text.ts';
import { Kind } from '../../page/words.ts';
import { WILDCARD_TESTS } from '../rules/landmarks.ts';
import { close, type Landmark, open, type Pattern, skip, text, wildcard } from '../rules/rule.ts';
import { advance, cursorIn } from '../rules/run.ts';
import type { Range, Tokens } from '../tokens.ts';
import { textIn } from '../values.ts';
import { type Lesson, mentions, type Scope } from './lesson.ts';
import type { Anchor, Worth } from './tag-anchors.ts';

/** A label has at most this many tokens, and at most this many tags lie between it and its value. */
const MAX_LABEL_TOKENS = 7;
const MAX_GAP = 9;

/** With fewer other records than this, their lacking some words says little. */
const MIN_SAMPLES = 4;

/** A template's words are in nearly every record; a common value may be in half. */
const MIN_RECURRING_SHARE = 0.7;

const WORTH = {
  fieldName: { meaning: 1, cost: 0.03 },
  withColon: { meaning: 0.95, cost: 0.06 },
  inLabelTag: { meaning: 0.85, cost: 0.12 },
  /** A heading names a section as often as it names the record. */
  inHeading: { meaning: 0.7, cost: 0.3 },
  recurring: { meaning: 0.8, cost: 0.18 },
  unknown: { meaning: 0.4, cost: 0.5 },
  unique: { meaning: 0.3, cost: 1.2 },
} satisfies Record<string, Worth>;

const EMPHASIS_TAGS = wordSet('em mark b strong');
const LABEL_TAGS = wordSet('th dt label legend caption');

export interface Words extends Anchor {
  range: Range;
}

/** The nearest words before a position, if they might be a label. */
export function wordsBefore(
  { tokens, range: scope }: Scope,
  position: number,
  lesson: Lesson,
): Words | undefined {
  let end = position;
  while (
    end > scope.start &&
    position - end <= MAX_GAP &&
    tokens.kinds[end - 1] !== Kind.word &&
    tokens.kinds[end - 1] !== Kind.number
  )
    end--;
  if (end <= scope.start || tokens.kinds[end - 1] !== Kind.word) return undefined;
  const id = tokens.nodes[end - 1];
  const floor = Math.max(scope.start, tokens.first[id]);
  let start = end - 1;
  while (start > floor && end - start < MAX_LABEL_TOKENS && tokens.kinds[start - 1] !== Kind.number) start--;
  // Of a longer text, only the last clause can be a label.
  if (start > floor) start = lastClause(tokens, start, end);
  const range = { start, end: Math.min(position, tokens.after[id]) };
  const whole = weigh(
    tokens,
    range,
    start === floor && start > scope.start ? [wildcard('HtmlTag')] : [],
    lesson,
  );
  // Words that are not plainly a label may include data, so the fewer of them the better.
  return whole && whole.cost >= WORTH.unknown.cost
    ? weigh(tokens, { start: end - 1, end: range.end }, [], lesson)
    : whole;
}

function lastClause(tokens: Tokens, floor: number, end: number): number {
  let start = end - 1;
  while (start > Math.max(floor, end - 2) && tokens.kinds[start - 1] === Kind.word) start--;
  return start;
}

/** The word that follows a position on its line, such as a unit. */
export function wordAfter(
  { tokens, range: scope }: Scope,
  position: number,
  lesson: Lesson,
): Words | undefined {
  let start = position;
  while (
    start < scope.end &&
    start - position < MAX_GAP / 2 &&
    tokens.kinds[start] !== Kind.word &&
    tokens.kinds[start] !== Kind.number
  )
    start++;
  for (let index = position; index < start; index++)
    if (WILDCARD_TESTS.Block(tokens, index)) return undefined;
  return start < scope.end && tokens.kinds[start] === Kind.word
    ? weigh(tokens, { start, end: start + 1 }, [], lesson)
    : undefined;
}

function weigh(tokens: Tokens, range: Range, lead: Pattern[], lesson: Lesson): Words | undefined {
  const words = textIn(tokens, range);
  const bare = normalizeText(words).replace(/(?<![^\p{L}\p{N}])[^\p{L}\p{N}]+$/u, '');
  if (
    lesson.data.has(bare) ||
    lesson.data.has(normalizeText(tokens.page.nodes[tokens.nodes[range.start]].text))
  )
    return undefined;
  const landmark = [...lead, text(words)];
  return { range, landmark, ...worthOf(tokens, range, words, landmark, lesson) };
}

function worthOf(tokens: Tokens, range: Range, words: string, landmark: Landmark, lesson: Lesson): Worth {
  if (mentions(words, lesson)) return WORTH.fieldName;
  const next = range.end + 1;
  if (/[:：]$/.test(words) || (tokens.kinds[next] === Kind.sign && tokens.wordAt(next) === ':'))
    return WORTH.withColon;
  // A word that a search has highlighted recurs as faithfully as a label, but in the middle of a text.
  if (isHighlighted(tokens, range)) return WORTH.unique;
  const { samples } = lesson;
  if (samples.length >= MIN_SAMPLES) {
    const share = shareOf(
      samples,
      (sample) => advance(sample.tokens, cursorIn(sample.range), skip('To', landmark)) !== undefined,
    );
    return share === 0 ? WORTH.unique : share >= MIN_RECURRING_SHARE ? WORTH.recurring : WORTH.unknown;
  }
  const { nodes } = tokens.page;
  const parent = nodes[nodes[tokens.nodes[range.start]].parent];
  const around = landmark.length > 1 ? [parent, nodes[parent.parent] ?? parent] : [];
  if (around.some(({ tag, attributes }) => LABEL_TAGS.has(tag) || /label/i.test(attributes.class ?? '')))
    return WORTH.inLabelTag;
  return around.some(({ tag }) => HEADING_TAGS.has(tag) && tag !== 'h1') ? WORTH.inHeading : WORTH.unknown;
}

function isHighlighted(tokens: Tokens, { start, end }: Range): boolean {
  const isEmphasised =
    tokens.kinds[start - 1] === Kind.open &&
    tokens.kinds[end] === Kind.close &&
    EMPHASIS_TAGS.has(tokens.tagAt(end));
  return isEmphasised && (tokens.isText(start - 2) || tokens.kinds[end + 1] === Kind.word);
}

/** Tokens as the patterns that match them: bare tags, literal words and signs, and any number. */
export function patternsOf(tokens: Tokens, { start, end }: Range): Pattern[] {
  const patterns: Pattern[] = [];
  for (let index = start; index < end; index++) {
    const kind = tokens.kinds[index];
    if (kind === Kind.number) patterns.push(wildcard('Number'));
    else
      patterns.push(
        tokens.isText(index)
          ? text(tokens.wordAt(index))
          : (kind === Kind.open ? open : close)(tokens.tagAt(index)),
      );
  }
  return patterns;
}
