import type { Span } from '../../page/page.ts';
import { countSpansEndedBy } from '../../page/tree.ts';
import type { Task } from '../../task.ts';
import type { Candidate } from './candidates.ts';
import { type Aspects, aspectsOf, type Features, featuresOf } from './features.ts';
import { type Profile, profileOf } from './profile.ts';
import { score, type Weights } from './ranker.ts';
import { rivalryOf } from './rivals.ts';
import type { Survey } from './survey.ts';

export interface Described {
  records: readonly Span[];
  aspects: Aspects;
  /** Those of all aspects together. */
  features: Features;
}

export interface Ranked {
  records: readonly Span[];
  score: number;
}

/** Describing a candidate is the dear step. The bench's "reachable" column shows what this cut loses. */
const SHORTLIST_LENGTH = 40;

/** Further lists are offered down to these odds, about 1 in 7, since the user can ignore them at no cost. */
const MIN_FURTHER_SCORE = -2;

/** More regions than this are clutter on the page and in the popup. */
const MAX_DATA_REGIONS = 8;

/** The features of the first candidates, which are the most promising. */
export function* describe(survey: Survey, candidates: readonly Candidate[]): Task<Described[]> {
  const profiles: Profile[] = [];
  for (const candidate of candidates.slice(0, SHORTLIST_LENGTH)) {
    yield;
    profiles.push(profileOf(survey, candidate));
  }
  const described: Described[] = [];
  for (const profile of profiles) {
    yield;
    const aspects = aspectsOf(survey, profile, rivalryOf(profile, profiles));
    described.push({ records: profile.records, aspects, features: featuresOf(aspects) });
  }
  return described;
}

/** Best first. */
export function rank(described: readonly Described[], weights: Weights): Ranked[] {
  return described
    .map(({ records, features }) => ({ records, score: score(features, weights) }))
    .toSorted((a, b) => b.score - a.score);
}

/** The best lists that share no content; none if even the best is less likely than no list at all. */
export function choose(ranked: readonly Ranked[]): Ranked[] {
  const chosen: Ranked[] = [];
  for (const list of ranked) {
    if (list.score < (chosen.length > 0 ? MIN_FURTHER_SCORE : 0) || chosen.length === MAX_DATA_REGIONS) break;
    if (!chosen.some(({ records }) => overlap(list.records, records))) chosen.push(list);
  }
  return chosen;
}

export function overlap(some: readonly Span[], others: readonly Span[]): boolean {
  return some.some(({ start, end }) => others[countSpansEndedBy(others, start)]?.start < end);
}
