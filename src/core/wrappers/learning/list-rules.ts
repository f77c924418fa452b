// Learns the extraction and iteration rules of one list.
import { InputError } from '../../errors.ts';
import { takeCheapest, countBelow, maxBy, sumOf } from '../../iterables.ts';
import { printRule } from '../rules/notation.ts';
import type { Rule } from '../rules/rule.ts';
import { findItems } from '../rules/run.ts';
import { holds, meets, type Range } from '../tokens.ts';
import { textIn } from '../values.ts';
import { type Cover, votersAmong } from './covering.ts';
import { excessCosts } from './excess.ts';
import type { Candidate, Goal, Lesson, Scope } from './lesson.ts';
import { listCandidates } from './list-candidates.ts';
import { quote } from './mistakes.ts';
import { Peers } from './peers.ts';
import type { Placement } from './placing.ts';

export interface ListExample extends Scope {
  /** Where its labelled items may be, likeliest first. No cores means that the list is absent here. */
  placements: readonly Placement[];
  rejected: readonly Range[];
  suggested: readonly Range[];
  where: string;
}

export interface LearnedList {
  rules: Rule[];
  /** For each example, the range of each labelled item. */
  labelled: Range[][];
}

/** What finding every peer is worth against a rule's own cost: missing one item in ten weighs like a weak landmark. */
const PEER_WEIGHT = 4;

/** A placement that costs this much more than the best is not what was meant. */
const MAX_PLACEMENT_HANDICAP = 0.6;

/** Peers are counted in this many examples, and rules guided by one fewer. */
const MAX_STUDIED = 3;

/** Once this many candidates have been run, the dearer ones are run only while none fits. */
const MAX_TRIED = 100;

/** A list with more kinds of item than this is no list. */
const MAX_DISJUNCTS = 8;

type Placed = ListExample & { cores: readonly Range[]; peers: Peers };

interface Trial extends Cover {
  /** For each example: all the items found, and the one that holds each labelled core, if any. */
  items: Range[][];
  holders: (Range | undefined)[][];
  gain: number;
  missed: number;
}

export function learnList(examples: readonly ListExample[], isPlain: boolean, lesson: Lesson): LearnedList {
  const seed = examples.find(({ placements }) => placements[0].cores.length > 0);
  if (!seed) return { rules: [], labelled: examples.map(() => []) };
  const peers = examples.map(
    ({ tokens, suggested, placements }) => new Peers(tokens, suggested, placements[0].values[0] ?? []),
  );
  const trials = seed.placements
    .filter(({ cost }) => cost <= seed.placements[0].cost + MAX_PLACEMENT_HANDICAP)
    .flatMap((placement) => {
      const placed = examples.map((example, index) => {
        const placements = example === seed ? [placement] : example.placements;
        return { ...example, placements, cores: placements[0].cores, peers: peers[index] };
      });
      return coverItems(placed, isPlain, lesson).map((trial) => ({
        ...trial,
        cost: trial.cost + placement.cost,
      }));
    });
  if (trials.length === 0) throw unlearnable(examples, seed, lesson);
  const ranked = rank(trials);
  const signature = ({ items }: Trial): string =>
    items.map((ranges) => ranges.map(({ start, end }) => `${start}-${end}`).join()).join(' ');
  const best = signature(ranked[0]);
  const voters = votersAmong(
    ranked.slice(0, MAX_TRIED).filter((trial) => trial.gain === ranked[0].gain && signature(trial) === best),
  );
  return {
    rules: voters.map(({ rule }) => rule),
    labelled: ranked[0].holders.map((holders) => holders.filter((holder) => holder !== undefined)),
  };
}

function rank(trials: readonly Trial[]): Trial[] {
  const most = Math.max(1, ...trials.map(({ gain }) => gain));
  return takeCheapest(
    trials.map((trial) => ({ ...trial, cost: trial.cost - (PEER_WEIGHT * trial.gain) / most })),
    trials.length,
  );
}

/** Sequential covering: while the best rule misses a labelled item, a disjunct is grown from that item. */
function coverItems(examples: readonly Placed[], isPlain: boolean, lesson: Lesson): Trial[] {
  const complete: Trial[] = [];
  let base: Trial | undefined;
  for (;;) {
    const index = examples.findIndex(({ cores }, at) => cores.some((_, item) => !base?.holders[at][item]));
    const seed = examples[index];
    const core = seed.cores.find((_, item) => !base?.holders[index][item]) ?? seed.cores[0];
    const guides = examples
      .filter((each) => each !== seed && each.cores.length > 0)
      .slice(0, MAX_STUDIED - 1);
    const goals = [
      { ...seed, places: [core] },
      ...guides.map((guide): Goal => ({ ...guide, places: guide.placements.map(({ cores }) => cores[0]) })),
    ];
    const excessOf = excessCosts(seed.tokens, core, isPlain);
    const trials = tryAll(
      listCandidates(goals, seed.cores, core, isPlain, lesson),
      base,
      examples,
      isPlain,
    ).map((trial) => {
      const holder = trial.holders[index][seed.cores.indexOf(core)];
      return { ...trial, cost: trial.cost + (holder ? excessOf(holder) : 0) };
    });
    complete.push(...trials.filter(({ missed }) => missed === 0));
    // A rule that also takes strangers may be worse than a union of exact ones.
    if (complete.some(({ gain }) => gain > 0)) return complete;
    const [better] = rank(trials.filter(({ missed }) => missed > 0));
    if (!better || better.rule.length >= MAX_DISJUNCTS) return complete;
    base = trials.find(({ rule }) => rule === better.rule);
  }
}

/** Tries each candidate alone, and as a further disjunct of the rule so far. */
function tryAll(
  candidates: readonly Candidate[],
  base: Trial | undefined,
  examples: readonly Placed[],
  isPlain: boolean,
): Trial[] {
  const trials: Trial[] = [];
  const seen = new Set<string>();
  for (const { disjunct, ...candidate } of takeCheapest(candidates, candidates.length)) {
    // The plain reading, in which the items are an element's children, is tried however dear the way there is.
    const isPlainReading =
      disjunct.length === 1 || ('start' in disjunct[1] && disjunct[1].start[0]?.nth !== undefined);
    if (seen.size >= MAX_TRIED && !isPlainReading && trials.some(({ missed }) => missed === 0)) continue;
    const name = printRule([disjunct]);
    if (seen.has(name)) continue;
    seen.add(name);
    const covers = [
      { ...candidate, rule: [disjunct] },
      ...(base ? [{ ...candidate, rule: [...base.rule, disjunct], cost: base.cost + candidate.cost }] : []),
    ];
    for (const cover of covers) {
      const trial = tryOn(cover, examples, isPlain);
      if (trial && (!base || trial.missed < base.missed)) trials.push(trial);
    }
  }
  return trials;
}

/** Nothing if the rule cuts or joins labelled items, takes a rejected one, or finds a list that is absent. */
function tryOn(cover: Cover, examples: readonly Placed[], isPlain: boolean): Trial | undefined {
  const trial: Trial = { ...cover, items: [], holders: [], gain: 0, missed: 0 };
  let studied = 0;
  for (const { tokens, range, cores, placements, rejected, peers } of examples) {
    const items = findItems(tokens, range, cover.rule);
    const ends = items.map(({ end }) => end);
    const touching = (wanted: Range): Range | undefined => {
      const item = items[countBelow(ends, wanted.start + 1)];
      return item && meets(item, wanted) ? item : undefined;
    };
    const isAbsent = cores.length === 0 && rejected.length === 0;
    if (isAbsent ? items.some((item) => textIn(tokens, item)) : rejected.some(touching)) return undefined;
    const options = placements
      .map((placement) => ({ cores: placement.cores, holders: placement.cores.map(touching) }))
      .filter(isOneToOne);
    const holders = maxBy(options, (option) => option.holders.filter(Boolean).length)?.holders;
    if (!holders) return undefined;
    const found = holders.filter((holder) => holder !== undefined);
    trial.items.push(items);
    trial.holders.push(holders);
    trial.missed += holders.length - found.length;
    if (found.length > 0 && (isPlain || studied++ < MAX_STUDIED))
      trial.gain += peers.gainOf(items, found, isPlain);
  }
  return trial.missed < sumOf(examples, ({ cores }) => cores.length) ? trial : undefined;
}

function isOneToOne({
  cores,
  holders,
}: {
  cores: readonly Range[];
  holders: readonly (Range | undefined)[];
}): boolean {
  // A link's core includes its own tags.
  return holders.every(
    (holder, index) =>
      !holder ||
      (holder !== holders[index - 1] &&
        holds({ start: holder.start - 1, end: holder.end + 1 }, cores[index])),
  );
}

function unlearnable(examples: readonly ListExample[], seed: ListExample, { path }: Lesson): InputError {
  const first = quote(textIn(seed.tokens, seed.placements[0].cores[0]));
  const refused = examples.find(({ rejected }) => rejected.length > 0);
  if (refused)
    return new InputError(
      `List "${path}": nothing in the markup tells ${quote(textIn(refused.tokens, refused.rejected[refused.rejected.length - 1]))} from the records.`,
    );
  const empty = examples.find(({ placements }) => placements[0].cores.length === 0);
  const against = empty ? `, and none ${empty.where}` : '';
  return new InputError(
    `List "${path}": the examples contradict each other. No rule finds every labelled item, from ${first} ${seed.where} on${against}.`,
  );
}
