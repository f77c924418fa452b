// SoftMealy (Hsu and Dung): a finite-state transducer with a state for each field and an edge for each order in
// which the examples show two fields, so that fields may be missing, repeated or permuted. An edge fires at a
// separator, described by the tokens on both sides and generalised by climbing a taxonomy of token classes.
// Multi-pass (Hsu and Chang) scans once for each field instead, and so needs no example of each order.
import { groupBy } from '../../iterables.ts';
import { Kind } from '../../page/words.ts';
import { nameOf, WILDCARD_TESTS } from '../rules/landmarks.ts';
import { type Landmark, open, type Pattern, wildcard, type Wildcard } from '../model/rule.ts';
import type { Tokens } from '../model/tokens.ts';
import type { Edge, Separator } from '../model/machine.ts';
import { findSeparator } from '../rules/run-machines.ts';
import { literalAt, type MachineLearner, type Slot } from './tuples.ts';

/** A context runs over tags and signs to the nearest word, but no further than this. */
const MAX_CONTEXT = 4;

/** A context is lengthened up to this while its separator fires too early in an example. */
const MAX_LENGTHENED = 10;

/** From the narrowest class to the widest. */
const TAXONOMY: Wildcard[] = ['Number', 'Alphabetic', 'AlphaNumeric', 'Currency', 'Punctuation', 'HtmlTag'];

/** One example of a separator, which was reached from an earlier position. */
interface Instance {
  tokens: Tokens;
  from: number;
  at: number;
}

interface Move {
  from: string;
  isFirst: boolean;
  slot: Slot;
  tokens: Tokens;
  after: number;
}

export function softMealy(kind: 'single-pass' | 'multi-pass'): MachineLearner {
  return (sequences, list) => {
    const movesOf = (isRead: (slot: Slot) => boolean): Move[] =>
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
    return { head: [], tail: [], passes: passes.map((moves) => edgesOf(moves, list.length > 0)) };
  };
}

function edgesOf(moves: readonly Move[], repeats: boolean): Edge[] {
  const edges = [
    ...groupBy(moves, ({ from, slot, isFirst }) => JSON.stringify([from, slot.field, isFirst])).values(),
  ].map((group): Edge => {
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
function generalise(instances: readonly Instance[], side: 'left' | 'right'): Separator[] {
  return [...groupBy(instances, (instance) => contextLength(instance, side)).entries()].map(
    ([shortest, group]) => {
      const separatorOf = (length: number): Separator => ({
        left: [],
        right: [],
        [side]: contextOf(group, side, length),
      });
      const firesRightly = (separator: Separator): boolean =>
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
      return lengths.map(separatorOf).find(firesRightly) ?? separatorOf(shortest);
    },
  );
}

function contextLength({ tokens, at }: Instance, side: 'left' | 'right'): number {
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

function contextOf(group: readonly Instance[], side: 'left' | 'right', length: number): Landmark {
  return Array.from({ length }, (_, offset) =>
    commonClass(
      group.map(({ tokens, at }) => [tokens, side === 'left' ? at - length + offset : at + offset]),
    ),
  );
}

/** The narrowest pattern that matches all of some tokens. */
function commonClass(places: readonly (readonly [Tokens, number])[]): Pattern {
  const literals = places.map(([tokens, index]) => literalAt(tokens, index));
  const [first] = literals;
  const isNumber = places[0][0].kinds[places[0][1]] === Kind.number;
  if (!isNumber && literals.every((each) => nameOf([each]) === nameOf([first]))) return first;
  if (first.type === 'open' && literals.every((each) => each.type === 'open' && each.tag === first.tag))
    return open(first.tag);
  const name = TAXONOMY.find((each) =>
    places.every(([tokens, index]) => WILDCARD_TESTS[each](tokens, index)),
  );
  return name ? wildcard(name) : first;
}
