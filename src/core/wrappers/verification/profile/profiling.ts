// Learns a profile from what a wrapper extracts, and keeps it up to date from healthy runs.
import { mostCommon, shareOf, sampleEvenly, sumOf, tally } from '../../../iterables.ts';
import type { Page } from '../../../page/page.ts';
import { shorten } from '../../../page/text.ts';
import { keyOfPath } from '../../catalog.ts';
import { applyWrapper } from '../../extract.ts';
import { hasValues } from '../../extracted.ts';
import { entry } from '../../labels.ts';
import { tokensOf } from '../../tokens.ts';
import type { Wrapper } from '../../wrapper.ts';
import {
  agreementIn,
  filledAmong,
  type Holding,
  type Observation,
  observe,
  textsIn,
} from '../observations.ts';
import { isHidden, isPartial, labelsAt, lineageOf, namesOf } from './context.ts';
import { momentsOf, pooled } from './features.ts';
import { agreementWith, metadataOf, MIN_SOURCE_AGREEMENT } from './metadata.ts';
import { learnPatterns } from './patterns.ts';
import { digestOfValue, type FieldProfile, listIn, vocabularyOf } from './profile.ts';
import { templateOf } from './template.ts';

/** Values that are studied, and records whose surroundings are. */
const MAX_STUDIED = 200;
const MAX_SITUATED = 16;

/** These keep a field's profile near a kilobyte. */
const MAX_VALUES = 60;
const MAX_VOCABULARY = 80;
const MAX_NAMES = 16;
const MAX_SOURCES = 6;
const EXAMPLE_LENGTH = 30;

/** The past counts as at most so many records, so that a profile follows a site that drifts. */
const MAX_MEMORY = 300;

/** The wrapper, with what it extracts from these pages added to its profile. */
export function withProfile(wrapper: Wrapper, pages: readonly Page[]): Wrapper {
  const results = pages
    .map((page) => ({ tokens: tokensOf(page), record: applyWrapper(wrapper, page) }))
    .filter(({ record }) => hasValues(record));
  const last = results.at(-1);
  if (!last) return wrapper;
  const data = observe(wrapper.fields, [last]).flatMap(({ holdings }) =>
    holdings.flatMap(({ values }) => values.map(({ range }) => range)),
  );
  const fields = observe(wrapper.fields, results).map((observation): [string, FieldProfile] => {
    const key = keyOfPath(observation.path);
    const [old, fresh] = [entry(wrapper.profile?.fields, key), profileOf(observation)];
    return [key, old ? merged(old, fresh) : fresh];
  });
  return { ...wrapper, profile: { ...templateOf(last.tokens, data), fields: Object.fromEntries(fields) } };
}

function profileOf(observation: Observation): FieldProfile {
  const { field, holdings, path } = observation;
  const filled = filledAmong(holdings);
  const all = textsIn(holdings);
  const texts = field.type === 'list' ? [] : sampleEvenly(all, MAX_STUDIED);
  const situated = sampleEvenly(filled, MAX_SITUATED);
  const lineages = situated.map(({ tokens, values }) => lineageOf(tokens, values[0].range));
  const isText = field.type === 'text';
  const shareWhere = (test: typeof isPartial): number =>
    rounded(shareOf(situated, ({ tokens, values }) => isText && test(tokens, values[0].range)));
  return {
    records: holdings.length,
    filled: filled.length,
    count: all.length,
    distinct: rounded(new Set(texts).size / (texts.length || 1)),
    ...momentsOf(texts),
    patterns: learnPatterns(texts),
    example: shorten(texts[0] ?? '', EXAMPLE_LENGTH),
    values: firstOf(texts.map(digestOfValue), MAX_VALUES),
    vocabulary: mostOf(texts.flatMap(vocabularyOf), MAX_VOCABULARY),
    label: labelOf(situated),
    tags: mostCommon(lineages.map((lineage) => lineage.map(({ tag }) => tag).join(' '))) ?? '',
    names: mostOf(
      lineages.flatMap((lineage) => lineage.flatMap(namesOf)),
      MAX_NAMES,
    ),
    sources: isText && path.length === 1 ? sourcesOf(situated, field.many) : [],
    partial: shareWhere(isPartial),
    hidden: shareWhere(isHidden),
    agreement: rounded(agreementIn(observation)),
  };
}

function rounded(share: number): number {
  return Math.round(share * 100) / 100;
}

function firstOf(words: readonly string[], count: number): string {
  return [...new Set(words)].slice(0, count).join(' ');
}

function mostOf(words: readonly string[], count: number): string {
  return firstOf(
    [...tally(words)].toSorted((a, b) => b[1] - a[1]).map(([word]) => word),
    count,
  );
}

/** What differs from record to record is another field's value, and no label. */
function labelOf(holdings: readonly Holding[]): string {
  const labels = tally(
    holdings.flatMap(({ tokens, scope, values }) => labelsAt(tokens, values[0].range, scope)),
  );
  return [...labels].find(([, count]) => count >= 0.75 * holdings.length)?.[0] ?? '';
}

function sourcesOf(holdings: readonly Holding[], isMany: boolean): string[] {
  const scores = [...(holdings[0] ? metadataOf(holdings[0].tokens.page).keys() : [])].map((source) => ({
    source,
    score:
      sumOf(holdings, (holding) =>
        agreementWith(metadataOf(holding.tokens.page).get(source) ?? [], textsIn([holding]), isMany),
      ) / holdings.length,
  }));
  return scores
    .filter(({ score }) => score >= MIN_SOURCE_AGREEMENT)
    .toSorted((a, b) => b.score - a.score)
    .slice(0, MAX_SOURCES)
    .map(({ source }) => source);
}

/** Counts and statistics are pooled. Where the value stands is taken from the newer page. */
function merged(old: FieldProfile, fresh: FieldProfile): FieldProfile {
  const fading = Math.min(1, MAX_MEMORY / (old.records || 1));
  const [records, filled, count] = (['records', 'filled', 'count'] as const).map(
    (key) => Math.round(old[key] * fading) + fresh[key],
  );
  if (fresh.count === 0) return { ...old, records, filled, count };
  // Seeing one page again and again proves nothing new.
  const seen = new Set(listIn(old.values));
  if (seen.size > 0 && listIn(fresh.values).every((digest) => seen.has(digest)))
    return {
      ...old,
      label: fresh.label,
      tags: fresh.tags,
      names: fresh.names,
      partial: fresh.partial,
      hidden: fresh.hidden,
      agreement: fresh.agreement,
    };
  const share = fresh.count / count;
  const both = (key: 'values' | 'vocabulary', most: number): string =>
    firstOf([...listIn(fresh[key]), ...listIn(old[key])], most);
  return {
    ...fresh,
    records,
    filled,
    count,
    ...pooled(old, fresh, share),
    patterns: fresh.count >= Math.min(old.count, MAX_SITUATED) ? fresh.patterns : old.patterns,
    values: both('values', MAX_VALUES),
    vocabulary: both('vocabulary', MAX_VOCABULARY),
    sources: [...new Set([...fresh.sources, ...old.sources])].slice(0, MAX_SOURCES),
  };
}
