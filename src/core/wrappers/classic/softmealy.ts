// SoftMealy (Hsu and Dung) learns a finite-state transducer with a state for each field and an edge for each order in
// which the examples show two fields, so that fields may be missing, repeated or permuted. An edge fires at a
// separator, described by the tokens on both sides and generalised by climbing a taxonomy of token classes. Multi-pass
// (Hsu and Chang) scans once for each field instead, and so needs no example of each order.
import { groupBy } from '../../iterables.ts';
import { Kind } from '../../page/words.ts';
import { nameLandmark, WILDCARD_TESTS } from '../rules/landmarks.ts';
import { type Landmark, open, type Pattern, wildcard, type Wildcard } from '../model/rule.ts';
import type { Tokens } from '../model/tokens.ts';
import type { Transition, Separator } from '../model/machine.ts';
import { findSeparator } from '../rules/run-machines.ts';
import { literalAt, type MachineLearner, type TupleValue } from './tuples.ts';

/** A context runs over tags and signs to the nearest word, but no further than this. */
const MAX_CONTEXT = 4;

/** A context is lengthened up to this while its separator fires too early in an example. */
const MAX_LENGTHENED = 10;

/** The classes run from the narrowest to the widest. */
const TAXONOMY: Wildcard[] = ['Number', 'Alphabetic', 'AlphaNumeric', 'Currency', 'Punctuation', 'HtmlTag'];

/** This describes one example of a separator, which was reached from an earlier position. */
interface SeparatorExample {
  tokens: Tokens;
  from: number;
  at: number;
}

interface TransitionExample {
  from: string;
  isFirst: boolean;
  slot: TupleValue;
  tokens: Tokens;
  after: number;
}

export function createSoftMealyLearner(kind: 'single-pass' | 'multi-pass'): MachineLearner {
  return (sequences, list) => {
    const movesOf = (isRead: (slot: TupleValue) => boolean): TransitionExample[] =>
      sequences.flatMap(({ tokens, scope, tuples }) => {
        const slots = tuples
          .flatMap((tuple) => tuple.map((slot, index) => ({ slot, isFirst: index === 0 })))
          .filter(({ slot }) => isRead(slot));
        return slots.map((each, index) => ({
          ...each,
          tokens,
          from: slots[index - 1]?.slot.field ?? '',
          after: slots[index - 1]?.slot.end ?? scope.start,
        }));
      });
    const fields = [...new Set(sequences.flatMap(({ tuples }) => tuples.flat().map(({ field }) => field)))];
    const passes =
      kind === 'single-pass'
        ? [movesOf(() => true)]
        : fields.map((field) => movesOf((slot) => slot.field === field));
    return { head: [], tail: [], passes: passes.map((moves) => learnTransitions(moves, list.length > 0)) };
  };
}

function learnTransitions(moves: readonly TransitionExample[], repeats: boolean): Transition[] {
  const edges = [
    ...groupBy(moves, ({ from, slot, isFirst }) => JSON.stringify([from, slot.field, isFirst])).values(),
  ].map((group): Transition => {
    const [{ from, slot, isFirst }] = group;
    const ends = moves.filter((move) => move.slot.field === slot.field && move.slot.end > move.slot.start);
    return {
      from,
      to: slot.field,
      isFirst,
      starts: generalise(
        group.map((move) => ({ tokens: move.tokens, from: move.after, at: move.slot.start })),
        'left',
      ),
      ends: generalise(
        ends.map((move) => ({ tokens: move.tokens, from: move.slot.start + 1, at: move.slot.end })),
        'right',
      ),
    };
  });
  // The last labelled tuple is followed by others, though no example shows that.
  const last = moves[moves.length - 1].slot.field;
  const isClosed = edges.some(({ from, to }) => from === last && to === edges[0].to);
  return repeats && !isClosed ? [...edges, { ...edges[0], from: last }] : edges;
}

/** Contexts of one length merge into one separator; those of other lengths are its alternatives. */
function generalise(instances: readonly SeparatorExample[], side: 'left' | 'right'): Separator[] {
  return [...groupBy(instances, (instance) => measureContext(instance, side)).entries()].map(
    ([shortest, group]) => {
      const separatorOf = (length: number): Separator => ({
        left: [],
        right: [],
        [side]: generaliseContext(group, side, length),
      });
      const matchesAllExamples = (separator: Separator): boolean =>
        group.every(
          ({ tokens, from, at }) =>
            findSeparator(tokens, [separator], { start: from, end: tokens.count }) === at,
        );
      const room = Math.min(
        MAX_LENGTHENED,
        ...group.map(({ tokens, at }) => (side === 'left' ? at : tokens.count - at)),
      );
      const lengths = Array.from(
        { length: Math.max(0, room - shortest + 1) },
        (_, index) => shortest + index,
      );
      return lengths.map(separatorOf).find(matchesAllExamples) ?? separatorOf(shortest);
    },
  );
}

function measureContext({ tokens, at }: SeparatorExample, side: 'left' | 'right'): number {
  const isWordAt = (distance: number): boolean => {
    const kind = tokens.kinds[side === 'left' ? at - distance : at + distance - 1];
    return kind === Kind.word || kind === Kind.number;
  };
  let length = 1;
  while (
    length < (side === 'left' ? MAX_CONTEXT : 1) &&
    length < at &&
    !isWordAt(length) &&
    !isWordAt(length + 1)
  )
    length++;
  return length;
}

function generaliseContext(
  group: readonly SeparatorExample[],
  side: 'left' | 'right',
  length: number,
): Landmark {
  return Array.from({ length }, (_, offset) =>
    findCommonClass(
      group.map(({ tokens, at }) => [tokens, side === 'left' ? at - length + offset : at + offset]),
    ),
  );
}

/** Returns the narrowest pattern that matches all of some tokens. */
function findCommonClass(places: readonly (readonly [Tokens, number])[]): Pattern {
  const literals = places.map(([tokens, index]) => literalAt(tokens, index));
  const [first] = literals;
  const isNumber = places[0][0].kinds[places[0][1]] === Kind.number;
  if (!isNumber && literals.every((each) => nameLandmark([each]) === nameLandmark([first]))) return first;
  if (first.type === 'open' && literals.every((each) => each.type === 'open' && each.tag === first.tag))
    return open(first.tag);
  const name = TAXONOMY.find((each) =>
    places.every(([tokens, index]) => WILDCARD_TESTS[each](tokens, index)),
  );
  return name ? wildcard(name) : first;
}
