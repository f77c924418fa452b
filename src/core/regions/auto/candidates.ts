// Proposes many possible lists, cheaply and generously. Choosing among them is the ranker's job.
import { sumOf } from '../../collections.ts';
import { mix } from '../../hash.ts';
import type { NodeId, Span } from '../../page/page.ts';
import { shownChildrenOf } from '../../page/tree.ts';
import { STEPS_PER_YIELD, type Task } from '../../task.ts';
import {
  asRecords,
  climb,
  extendOverSiblings,
  scopesOf,
  splitAtSeparators,
  unwrap,
  withoutOutliers,
} from './records.ts';
import { findRepeats, Trait } from './repeats.ts';
import type { Survey } from './survey.ts';
import { Count } from './totals.ts';

/** How a candidate's records came from a repeat, as bits. */
export const Reading = { plain: 1, climbed: 2, extended: 4, trimmed: 8 } as const;

export interface Candidate {
  records: readonly Span[];
  characters: number;
  traits: number;
  readings: number;
  /** How many repeats lead to exactly these records. The parts of a true list's records all lead to it. */
  votes: number;
}

type Evidence = Pick<Candidate, 'traits' | 'readings' | 'votes'>;

/** Records end at a rule, at a line break, or at a blank line. */
const SEPARATORS = [
  ['hr', 1],
  ['br', 1],
  ['br', 2],
] as const;

/** With fewer records than this there is no majority for one of them to stand out from. */
const MIN_RECORDS_TO_TRIM = 3;

/** Keeps the work linear: a node is visited about once for each repeat and scope that it is in. */
const MAX_VISITS_PER_NODE = 60;

export function* findCandidates(survey: Survey): Task<Candidate[]> {
  const pool = new CandidatePool(survey);
  let budget = MAX_VISITS_PER_NODE * survey.page.nodes.length;
  let sinceYield = 0;
  for (const { members, traits, votes } of yield* findScopedRepeats(survey)) {
    if ((budget -= members.length) < 0) break;
    if ((sinceYield += members.length) > STEPS_PER_YIELD) {
      sinceYield = 0;
      yield;
    }
    pool.add(asRecords(survey.page, members), { traits, votes, readings: Reading.plain });
    const climbed = climb(survey.page, members);
    if (climbed.some((id, index) => id !== members[index])) {
      pool.add(asRecords(survey.page, climbed), { traits, votes, readings: Reading.climbed });
    }
    pool.add(extendOverSiblings(survey, climbed), { traits, votes, readings: Reading.extended });
  }
  for (const parent of parentsOfSeparators(survey)) {
    yield;
    const children = shownChildrenOf(survey.page, parent);
    for (const [tag, gap] of SEPARATORS) {
      pool.add(splitAtSeparators(survey, children, tag, gap), {
        traits: Trait.separator,
        votes: 1,
        readings: 0,
      });
    }
  }
  for (const [index, { records, traits, votes }] of pool.all().entries()) {
    if (index % STEPS_PER_YIELD === 0 || records.length > STEPS_PER_YIELD) yield;
    if (records.length < MIN_RECORDS_TO_TRIM) continue;
    pool.add(withoutOutliers(survey, records), { traits, votes, readings: Reading.trimmed });
  }
  return pool.all();
}

/** Each repeat once for every subtree that holds a part of it: a grid's row, the grid, the whole page. */
function* findScopedRepeats(survey: Survey): ReturnType<typeof findRepeats> {
  const scoped = new Map<number, { members: NodeId[]; traits: number; votes: number }>();
  for (const repeat of yield* findRepeats(survey)) {
    yield;
    for (const members of scopesOf(survey.page, repeat.members)) {
      const key = members.reduce(mix, members.length);
      const known = scoped.get(key) ?? { members, traits: 0, votes: 0 };
      known.traits |= repeat.traits;
      known.votes += repeat.votes;
      scoped.set(key, known);
    }
  }
  return [...scoped.values()];
}

function parentsOfSeparators({ page }: Survey): Set<NodeId> {
  const parents = new Set<NodeId>();
  for (const { tag, hidden, parent } of page.nodes) {
    if (!hidden && (tag === 'br' || tag === 'hr')) parents.add(parent);
  }
  return parents;
}

/** Keeps each distinct list once, with all the evidence for it. */
class CandidatePool {
  private readonly byKey = new Map<number, Candidate>();

  constructor(private readonly survey: Survey) {}

  add(proposed: readonly Span[] | undefined, { traits, readings, votes }: Evidence): void {
    const { totals } = this.survey;
    const filled = proposed?.filter(({ start, end }) => totals.hasContent(start, end));
    if (!filled || filled.length < 2) return;
    const records = unwrap(this.survey, filled);
    const key = records.reduce((hash, { start, end }) => mix(mix(hash, start), end), records.length);
    let candidate = this.byKey.get(key);
    if (!candidate) {
      const characters = sumOf(records, (record) => totals.within(Count.characters, record));
      this.byKey.set(key, (candidate = { records, characters, traits: 0, readings: 0, votes: 0 }));
    }
    candidate.traits |= traits;
    candidate.readings |= readings;
    candidate.votes += votes;
  }

  all(): Candidate[] {
    return [...this.byKey.values()];
  }
}
