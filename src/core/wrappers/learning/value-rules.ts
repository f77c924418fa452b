// Learns the rules for one value.
import { InputError } from '../../errors.ts';
import { takeCheapest } from '../../iterables.ts';
import { printRule } from '../rules/notation.ts';
import type { Step } from '../rules/rule.ts';
import { findValue } from '../rules/run.ts';
import { meets, type Range } from '../tokens.ts';
import type { Value, ValueType } from '../values.ts';
import type { ValueField } from '../wrapper.ts';
import { type Cover, coversOf, type Judged, type Verdict, votersAmong } from './covering.ts';
import { type Edge, EdgeFinder } from './edges.ts';
import type { Candidate, Goal, Lesson, Scope } from './lesson.ts';
import { quote } from './mistakes.ts';
import { isSameValue, type Target, trimmed } from './occurrences.ts';
import { asStart, bestPaths, type Path, PathFinder, totalCost } from './paths.ts';
import { costOnSamples, occurrenceCost } from './plausibility.ts';

/** With no target, the value is absent here. */
export interface ValueExample extends Scope {
  target: Target | undefined;
  /** Where this is, for a message. */
  where: string;
}

type Learned = Pick<ValueField, 'rules' | 'backward' | 'placeholders'>;

/** Rules are grown for this many occurrences of a value, and guided by this many other examples. */
const MAX_OCCURRENCES = 4;
const MAX_GUIDES = 2;

/** Paths kept for each element that is the whole value, and for one that holds it among other text. */
const WHOLE_PATHS = 8;
const PARTIAL_PATHS = 6;

const NEEDLESS_EDGE_COST = 0.35;
const MIN_LONE_MEANING = 0.8;

/** Only the most promising rules are tried on the unlabelled records. */
const MAX_TRIED = 24;

/** With a rule this cheap in hand, no further example is worth growing rules from. */
const GOOD_ENOUGH = 0.7;
const MAX_OPTIONAL_SEEDS = 3;

/** What a page puts in place of a missing value is short: "n/a", "No reviews yet". */
const MAX_PLACEHOLDER_LENGTH = 40;

/** Taking a text for a placeholder has to beat the best rule that needs none by this much. */
const PLACEHOLDER_COST = 0.4;

export function learnValue(examples: readonly ValueExample[], type: ValueType, lesson: Lesson): Learned {
  const isPositive = examples.map(({ target }) => target !== undefined);
  const positives = examples.filter(({ target }) => target);
  const pool = new Map<string, Judged>();
  let covers: Cover[] = [];
  for (const [round, seed] of positives.entries()) {
    const isCovered =
      covers.length > 0 ||
      [...pool.values()].some(
        ({ verdicts }) => verdicts[examples.indexOf(seed)] === 'right' && !verdicts.includes('wrong'),
      );
    if (covers[0]?.cost <= GOOD_ENOUGH || (isCovered && round >= MAX_OPTIONAL_SEEDS)) continue;
    for (const candidate of candidatesFrom(seed, positives, type, lesson)) {
      const text = printRule([candidate.disjunct]);
      if ((pool.get(text)?.cost ?? Infinity) > candidate.cost)
        pool.set(text, judge(candidate, examples, type));
    }
    covers = coversOf([...pool.values()], isPositive);
  }
  if (positives.length === 0) return { rules: [], placeholders: [] };
  const excused = withPlaceholders([...pool.values()], examples, type);
  const placeholders =
    excused && excused.covers[0].cost + PLACEHOLDER_COST < (covers[0]?.cost ?? Infinity)
      ? excused.placeholders
      : [];
  if (excused && placeholders.length > 0) covers = excused.covers;
  if (covers.length === 0) throw contradiction([...pool.values()], examples, type, lesson);
  return { ...choose(covers, positives, type, lesson), placeholders };
}

function choose(
  covers: readonly Cover[],
  positives: readonly ValueExample[],
  type: ValueType,
  { samples }: Lesson,
): Pick<Learned, 'rules' | 'backward'> {
  const known = positives.flatMap(({ tokens, range }) => {
    const value = findValue(tokens, range, covers[0].rule, type);
    return value ? [{ tokens, text: value.text, range: trimmed(tokens, value.range) }] : [];
  });
  const tried = [
    ...new Set([...covers.slice(0, MAX_TRIED), ...covers.filter(({ isBackward }) => isBackward).slice(0, 2)]),
  ];
  const ranked = takeCheapest(
    tried.map((each) => ({ ...each, cost: each.cost + costOnSamples(each.rule, type, samples, known) })),
    tried.length,
  );
  const voters = votersAmong(ranked);
  const backward = ranked.find((each) => each.isBackward !== voters[0].isBackward);
  return { rules: voters.map(({ rule }) => rule), backward: backward?.rule };
}

function candidatesFrom(
  seed: ValueExample,
  positives: readonly ValueExample[],
  type: ValueType,
  lesson: Lesson,
): Candidate[] {
  const goalOf = ({ tokens, range, target }: ValueExample): Goal => ({
    tokens,
    range,
    places: target?.ranges ?? [],
  });
  const guides = positives
    .filter((each) => each !== seed)
    .slice(0, MAX_GUIDES)
    .map(goalOf);
  const occurrences = goalOf(seed).places.map((place) => ({
    place,
    cost: occurrenceCost(seed.tokens, place),
  }));
  return takeCheapest(occurrences, MAX_OCCURRENCES).flatMap(({ place, cost }) => {
    const finder = new PathFinder(
      [{ ...goalOf(seed), places: [place] }, ...guides],
      type === 'text' ? place : { start: place.start + 1, end: place.end - 1 },
      lesson,
    );
    const found =
      type === 'text' ? textCandidates(seed, place, finder, lesson) : addressCandidates(seed, place, finder);
    return found.map((candidate) => ({ ...candidate, cost: candidate.cost + cost }));
  });
}

/** An address is found by its own element, or by one that has it first. */
function addressCandidates({ tokens }: Scope, place: Range, finder: PathFinder): Candidate[] {
  const id = tokens.nodes[place.start];
  const paths = [id, tokens.page.nodes[id].parent].flatMap((each) =>
    bestPaths(finder.into(each), WHOLE_PATHS),
  );
  return [...paths, finder.byPosition(id)].map((path) => candidateOf(path));
}

function textCandidates(seed: Scope, place: Range, finder: PathFinder, lesson: Lesson): Candidate[] {
  const { tokens } = seed;
  const host = tokens.around(place);
  const isFilled = (range: Range): boolean => {
    const { start, end } = trimmed(tokens, range);
    return start === place.start && end === place.end;
  };
  const wholes = finder.ancestry(host).filter((id, level) => level < 4 && isFilled(tokens.inside(id)));
  const candidates = wholes
    .flatMap((id) => bestPaths(finder.into(id), WHOLE_PATHS))
    .map((path) => candidateOf(path));
  if (isFilled(seed.range)) candidates.push(candidateOf({ ...finder.root, meaning: 1 }));

  // A whole element's text may still have to be told by its shape, where other examples are not whole.
  const edges = new EdgeFinder(seed, place, host, lesson);
  const isWhole = wholes.length > 0;
  for (const path of [
    ...bestPaths(finder.into(host), isWhole ? 2 : PARTIAL_PATHS),
    finder.byPosition(host),
    finder.root,
  ]) {
    const [cursor] = path.cursors;
    for (const found of cursor ? edges.starts(cursor) : []) {
      // Only a landmark that says what the value is can do without a path.
      if (path === finder.root && (found.meaning < MIN_LONE_MEANING || found.cursor.rivals > 0)) continue;
      const start =
        isWhole && found.steps.length > 0 ? { ...found, cost: found.cost + NEEDLESS_EDGE_COST } : found;
      for (const end of edges.ends(found.cursor)) candidates.push(candidateOf(path, start, end));
    }
  }
  return candidates;
}

const NO_EDGE: Edge = { steps: [], cost: 0, meaning: 0 };

function candidateOf(path: Path, start = NO_EDGE, end = NO_EDGE): Candidate {
  const isBackward = (steps: readonly Step[]): boolean => steps.some(({ direction }) => direction === 'Back');
  return {
    disjunct: [{ start: asStart([...path.steps, ...start.steps]), end: end.steps }],
    cost: totalCost({
      cost: path.cost + start.cost + end.cost,
      meaning: Math.max(path.meaning, start.meaning),
    }),
    key: start.meaning > path.meaning ? printRule([[{ start: start.steps, end: [] }]]) : path.key,
    isBackward: path.isBackward || isBackward(start.steps) || isBackward(end.steps),
  };
}

function judge(
  candidate: Candidate,
  examples: readonly ValueExample[],
  type: ValueType,
  placeholders: readonly string[] = [],
): Judged {
  const verdicts = examples.map(({ tokens, range, target }): Verdict => {
    const value = findValue(tokens, range, [candidate.disjunct], type);
    if (!value) return target ? 'silent' : 'right';
    if (placeholders.includes(value.text)) return target ? 'wrong' : 'right';
    return target && isTarget(value, target, type) ? 'right' : 'wrong';
  });
  return { ...candidate, verdicts };
}

function isTarget(value: Value, { text, ranges, isPinned }: Target, type: ValueType): boolean {
  if (type !== 'text') return value.text === text;
  return isSameValue(value.text, text) && (!isPinned || ranges.some((range) => meets(range, value.range)));
}

/** Where the best rule finds a short text in the very place of the value, and the user says that there is none. */
function withPlaceholders(
  pool: readonly Judged[],
  examples: readonly ValueExample[],
  type: ValueType,
): { covers: Cover[]; placeholders: string[] } | undefined {
  const [best] = takeCheapest(
    pool.filter(({ verdicts }) =>
      examples.every(({ target }, index) => !target || verdicts[index] === 'right'),
    ),
    1,
  );
  const found = examples.flatMap(
    ({ tokens, range, target }) =>
      (best && !target && findValue(tokens, range, [best.disjunct], type)?.text) || [],
  );
  // A text with a figure in it is some other value, and will be different next time.
  if (found.length === 0 || found.some((text) => text.length > MAX_PLACEHOLDER_LENGTH || /[1-9]/.test(text)))
    return undefined;
  const placeholders = [...new Set(found)];
  const covers = coversOf(
    pool.map((each) => judge(each, examples, type, placeholders)),
    examples.map(({ target }) => target !== undefined),
  );
  return covers.length > 0 ? { covers, placeholders } : undefined;
}

function contradiction(
  pool: readonly Judged[],
  examples: readonly ValueExample[],
  type: ValueType,
  { path }: Lesson,
): InputError {
  const errors = ({ verdicts }: Judged): number => verdicts.filter((verdict) => verdict !== 'right').length;
  const [best] = pool.toSorted((a, b) => errors(a) - errors(b) || a.cost - b.cost);
  const odd = examples[best?.verdicts.findIndex((verdict) => verdict !== 'right') ?? 0];
  const found = best && findValue(odd.tokens, odd.range, [best.disjunct], type);
  const labelled = odd.target ? quote(odd.target.text) : 'absent';
  if (!found)
    return new InputError(
      `Field "${path}": no rule can find ${labelled} ${odd.where}. Label a whole line or element instead.`,
    );
  return new InputError(
    `Field "${path}": the examples contradict each other. It is labelled ${labelled} ${odd.where}, but the nearest text, in the place that the others point to, is ${quote(found.text)}.`,
  );
}
