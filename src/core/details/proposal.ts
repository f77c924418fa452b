// A wrapper for one-record pages, with no labelling: the fields are found, and STALKER learns rules for them.

import { InputError } from '../errors.ts';
import { withProfile } from '../wrappers/verification/profile/profiling.ts';
import { readJsonLdFacts, isPublisher } from '../page/json-ld.ts';
import type { Page, Span } from '../page/page.ts';
import { normalizeText, humanizeName } from '../page/text.ts';
import { uniqueNames } from '../tables/table.ts';
import { extractIn } from '../wrappers/extract.ts';
import type { Labelled } from '../wrappers/labels.ts';
import { wrapperFor } from '../wrappers/learners.ts';
import { learnFields } from '../wrappers/learning/stalker.ts';
import { tokensOf } from '../wrappers/tokens.ts';
import type { Field, ValueField, Wrapper } from '../wrappers/wrapper.ts';
import { contentOf, hiding } from './content.ts';
import type { Finding } from './finding.ts';
import { findingsOn } from './findings.ts';

/** The first properties say what the thing is, and later ones how it is shipped. */
const MAX_FACTS = 30;
/** Further pages add little, and cost as much each. */
const MAX_PAGES = 5;

/** Properties that are about the page or its publisher, or are lists of other things. */
const IDLE_FACTS =
  /^(?:mainEntityOfPage|isPartOf|potentialAction|publisher\.(?!name)|review|comment\b|breadcrumb|sameAs|speakable|hasPart|video)|(?:\.|^)(?:logo|width|height|sameAs|bestRating|worstRating)\b|\.(?:url|image)\b(?<!^image\.url)/;

export interface Proposal {
  wrapper: Wrapper;
  /** For each page, the labels that the rules were learned from. */
  labelled: Labelled[];
}

/** The pages are of one template. `ignored` has the parts of each that are read otherwise. Nothing if they show no field. */
export function proposeFields(
  all: readonly Page[],
  ignored: readonly (readonly Span[])[] = [],
): Proposal | undefined {
  const pages = all.slice(0, MAX_PAGES);
  const learned = findingsOn(
    pages.map((page, index) => hiding(contentOf(page), ignored[index] ?? [])),
  ).flatMap((finding) => {
    const field = learnedFrom(pages, finding);
    return field ? [{ field, finding }] : [];
  });
  const fields = [...learned.map(({ field }) => field), ...factFields(pages)];
  const kept = withoutCopies(pages, fields, learned.length);
  if (kept.length === 0) return undefined;
  const names = uniqueNames(kept.map(({ name }) => name));
  const labelled = pages.map((_, page): Labelled => ({
    lists: {},
    values: Object.fromEntries(
      learned.flatMap(({ field, finding }) =>
        kept.includes(field) && finding.spots[page].length > 0
          ? [[names[kept.indexOf(field)], finding.spots[page]]]
          : [],
      ),
    ),
  }));
  const named = kept.map((field, index): Field => ({ ...field, name: names[index] }));
  return { wrapper: withProfile(wrapperFor({ fields: named }, pages), pages), labelled };
}

/** A page where the field was not found says nothing, since it may only have been missed there. */
function learnedFrom(pages: readonly Page[], { name, type, many, spots }: Finding): ValueField | undefined {
  const examples = pages.flatMap((page, index) =>
    spots[index].length > 0
      ? [{ page, name: page.url, labelled: { values: { [name]: spots[index] }, lists: {} } }]
      : [],
  );
  try {
    const [field] = learnFields([{ name, type, many }], examples);
    return field.type === 'list' ? undefined : field;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function factFields(pages: readonly Page[]): ValueField[] {
  const facts = pages.map(readJsonLdFacts);
  const written = new Set(
    facts.map(({ values }) => values.get('headline') ?? values.get('name') ?? JSON.stringify([...values])),
  );
  // A thing that every page names is the site.
  if (pages.length > 1 ? written.size === 1 : isPublisher(facts[0])) return [];
  return [...new Set(facts.flatMap(({ values }) => [...values.keys()]))]
    .filter((path) => !IDLE_FACTS.test(path))
    .slice(0, MAX_FACTS)
    .map((path) => ({
      name: humanizeName(
        path.split('.').findLast((key, index) => index === 0 || !/^(?:name|value|text|url)$/.test(key)) ??
          path,
      ),
      type: 'text',
      many: false,
      items: [],
      rules: [[[{ jsonLd: path }]]],
      placeholders: [],
    }));
}

/** The fields from `firstFact` on are from JSON-LD, and give way to shown ones of the same value or name. */
function withoutCopies(
  pages: readonly Page[],
  fields: readonly ValueField[],
  firstFact: number,
): ValueField[] {
  const records = pages
    .map(tokensOf)
    .map((tokens) =>
      fields.map((field) => extractIn(tokens, tokens.all, [field]).values.get(field.name) ?? []),
    );
  const keys = fields.map((_, index) =>
    records.map((values) => normalizeText(values[index].map(({ text }) => text).join(','))).join('\n'),
  );
  return fields.filter((field, index) => {
    const isNamesake =
      index >= firstFact &&
      fields.slice(0, firstFact).some(({ name }) => normalizeText(name) === normalizeText(field.name));
    return keys[index].trim() !== '' && keys.indexOf(keys[index]) === index && !isNamesake;
  });
}
