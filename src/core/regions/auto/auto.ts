// Auto, the default extractor: survey the page, propose many lists, and let one fitted ranker choose.
import { groupBy, maxBy } from '../../iterables.ts';
import type { NodeId, Page, Span } from '../../page/page.ts';
import { indexOfSpanAt } from '../../page/tree.ts';
import type { Task } from '../../task.ts';
import type { DataRegion, Region } from '../region.ts';
import { findAncillaryRegions } from './ancillary.ts';
import { type Candidate, EVERYTHING, findCandidates } from './candidates.ts';
import { FITTED_WEIGHTS } from './ranker.ts';
import { choose, describe, type Described, rank, type Ranked } from './ranking.ts';
import { type Survey, surveyPage } from './survey.ts';
import { type Template, withoutTemplate } from './template.ts';

/** Auto's work on a page, kept so that the picker can ask about other lists than the chosen ones. */
export interface Analysis {
  survey: Survey;
  regions: Region[];
  /** The lists that were weighed. */
  described: readonly Described[];
  /** Of the data regions, in their order. */
  chosen: readonly Ranked[];
  /** Every list on the page, once something has asked for them. */
  everything?: readonly Candidate[];
}

export function* analyse(page: Page, template?: Template): Task<Analysis> {
  const survey = yield* surveyPage(page);
  const candidates = yield* findCandidates(survey);
  const described = yield* describe(survey, candidates);
  const ranked = rank(described, FITTED_WEIGHTS);
  const chosen = choose(template ? withoutTemplate(page, ranked, template) : ranked);
  const data = chosen.map(({ records }): DataRegion => ({ kind: 'data', records }));
  return { survey, described, chosen, regions: [...data, ...findAncillaryRegions(survey, data)] };
}

/** Every likely list, best first, whether or not they overlap. */
export function* rankLists(page: Page): Task<Ranked[]> {
  const survey = yield* surveyPage(page);
  return rank(yield* describe(survey, yield* findCandidates(survey)), FITTED_WEIGHTS);
}

/** The lists that a node belongs to, from the narrowest to the widest, and the index of the likeliest. */
export interface Ladder {
  lists: (readonly Span[])[];
  best: number;
}

export function* allLists(analysis: Analysis): Task<readonly Candidate[]> {
  if (analysis.everything) return analysis.everything;
  // A chosen list keeps its identity, by which the picker knows it.
  const same = (records: readonly Span[]): readonly Span[] =>
    analysis.chosen.find(
      (list) =>
        list.records.length === records.length &&
        list.records.every(
          ({ start, end }, index) => start === records[index].start && end === records[index].end,
        ),
    )?.records ?? records;
  const found = yield* findCandidates(analysis.survey, EVERYTHING);
  return (analysis.everything = found.map((candidate) => ({
    ...candidate,
    records: same(candidate.records),
  })));
}

export function* listsAround(analysis: Analysis, id: NodeId): Task<Ladder> {
  const { survey, regions } = analysis;
  const candidates = yield* allLists(analysis);
  const recordAt = (records: readonly Span[]): Span | undefined => records[indexOfSpanAt(records, id)];
  const ranked = rank(
    yield* describe(
      survey,
      candidates.filter(({ records }) => recordAt(records)),
    ),
    FITTED_WEIGHTS,
  );
  const sizeOf = ({ records }: Ranked): number => {
    const record = recordAt(records);
    return record ? record.end - record.start : 0;
  };
  const isChosen = ({ records }: Ranked): boolean => regions.some((region) => region.records === records);
  const worth = (list: Ranked): number => (isChosen(list) ? Infinity : list.score);
  // Of the lists that share a record, the likeliest is one rung, and the longest another.
  const rungs = [...groupBy(ranked, sizeOf).values()]
    .flatMap((lists) => [...new Set([maxBy(lists, worth), maxBy(lists, ({ records }) => records.length)])])
    .filter((list) => list !== undefined)
    .toSorted((a, b) => sizeOf(a) - sizeOf(b) || a.records.length - b.records.length);
  const best = maxBy(rungs, worth);
  return { lists: rungs.map(({ records }) => records), best: best ? rungs.indexOf(best) : -1 };
}
