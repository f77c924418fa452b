// How well values answer to a field's profile. Verification and repair ask the same questions.
import { meanOf, getOrCompute, shareOf, sampleEvenly } from '../../iterables.ts';
import type { Page } from '../../page/page.ts';
import { type FieldPath, keyOfPath } from '../catalog.ts';
import { probabilityUnder } from './profile/features.ts';
import { agreementWith, sourcesLike } from './profile/metadata.ts';
import { patternFit } from './profile/patterns.ts';
import { digestOfValue, type FieldProfile, listIn, type Profile, vocabularyOf } from './profile/profile.ts';

/** A mean over so many values is steady enough. */
const SAMPLE_SIZE = 30;

/** How much of a value's look its pattern decides. It is exact but narrow; the statistics are loose but general. */
const PATTERN_WEIGHT = 0.35;

/** Every measure is from 0 to 1. */
export class Likeness {
  private readonly probabilityOf;
  private readonly values;
  private readonly vocabulary;
  /** A search meets each text in many slots. */
  private readonly looks = new Map<string, number>();
  private readonly digests = new Map<string, string>();
  private readonly words = new Map<string, string[]>();
  private readonly sources = new WeakMap<Page, (readonly string[])[]>();

  constructor(readonly profile: FieldProfile) {
    this.probabilityOf = probabilityUnder(profile);
    this.values = new Set(listIn(profile.values));
    this.vocabulary = new Set(listIn(profile.vocabulary));
  }

  get fillRate(): number {
    return this.profile.filled / (this.profile.records || 1);
  }

  look(texts: readonly string[]): number {
    const { patterns } = this.profile;
    const weight = patterns.length > 0 ? PATTERN_WEIGHT : 0;
    return meanOf(sampleEvenly(texts, SAMPLE_SIZE), (text) =>
      getOrCompute(
        this.looks,
        text,
        () => (1 - weight) * this.probabilityOf(text) + weight * patternFit(patterns, text),
      ),
    );
  }

  isKnown(text: string): boolean {
    return this.values.has(getOrCompute(this.digests, text, () => digestOfValue(text)));
  }

  /** The share of the distinct values, or of as many as were `expected`, that were seen before. */
  known(texts: readonly string[], expected = 1): number {
    const distinct = [...new Set(texts)];
    return (
      distinct.filter((text) => this.isKnown(text)).length /
      (Math.min(Math.max(distinct.length, Math.min(expected, this.values.size)), 2 * this.values.size) || 1)
    );
  }

  familiar(texts: readonly string[]): number {
    return shareOf(
      [
        ...new Set(
          sampleEvenly(texts, SAMPLE_SIZE).flatMap((text) =>
            getOrCompute(this.words, text, () => vocabularyOf(text)),
          ),
        ),
      ],
      (word) => this.vocabulary.has(word),
    );
  }

  /** With the page's metadata that used to say the same; nothing if there is none. */
  witnessed(page: Page, texts: readonly string[], isMany: boolean): number | undefined {
    const sources = getOrCompute(this.sources, page, () => sourcesLike(page, this.profile.sources));
    return sources.length > 0
      ? Math.max(...sources.map((said) => agreementWith(said, texts, isMany)))
      : undefined;
  }
}

/** For the length of one search: each field's likeness by its path, if it has ever had a value. */
export function likenessesOf({ fields }: Profile): (path: FieldPath) => Likeness | undefined {
  const all = new Map(
    Object.entries(fields)
      .filter(([, { count }]) => count > 0)
      .map(([key, own]) => [key, new Likeness(own)]),
  );
  return (path) => all.get(keyOfPath(path));
}
