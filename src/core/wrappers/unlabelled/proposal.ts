// Builds a wrapper for one-record pages, with no labelling: the fields are found, and STALKER learns rules for them.

import { InputError } from '../../errors.ts';
import { extendProfile } from '../verification/profile/profiling.ts';
import { readJsonLdFacts, isPublisher } from '../../page/json-ld.ts';
import type { Page, Span } from '../../page/page.ts';
import { normalizeText, humanizeName } from '../../page/text.ts';
import { uniqueNames } from '../../tables/table.ts';
import { extractIn } from '../rules/extract.ts';
import type { Labelled } from '../model/labels.ts';
import { createWrapper } from '../learners.ts';
import { learnFields } from '../learning/stalker.ts';
import { tokensOf } from '../model/tokens.ts';
import type { Field, ValueField, Wrapper } from '../model/wrapper.ts';
import { isolateContent, hideSpans } from '../../tables/one-record/content.ts';
import type { DetectedField } from '../../tables/one-record/detected-field.ts';
import { detectFields } from '../../tables/one-record/detect.ts';

/** The first properties say what the thing is, and later ones how it is shipped. */
const MAX_JSON_LD_FIELDS = 30;
/** Further pages add little, and cost as much each. */
const MAX_PAGES = 5;

/** These are properties that are about the page or its publisher, or are lists of other things. */
const IGNORED_PROPERTIES =
  /^(?:mainEntityOfPage|isPartOf|potentialAction|publisher\.(?!name)|review|comment\b|breadcrumb|sameAs|speakable|hasPart|video)|(?:\.|^)(?:logo|width|height|sameAs|bestRating|worstRating)\b|\.(?:url|image)\b(?<!^image\.url)/;

export interface FieldProposal {
  wrapper: Wrapper;
  /** This holds, for each page, the labels that the rules were learned from. */
  labelled: Labelled[];
}

/**
 * The pages are of one template. `ignored` has the parts of each that are read otherwise. Returns undefined if the
 * pages show no field.
 */
export function proposeFields(
  all: readonly Page[],
  ignored: readonly (readonly Span[])[] = [],
): FieldProposal | undefined {
  const pages = all.slice(0, MAX_PAGES);
  const learned = detectFields(
    pages.map((page, index) => hideSpans(isolateContent(page), ignored[index] ?? [])),
  ).flatMap((detected) => {
    const field = learnDetectedField(pages, detected);
    return field ? [{ field, detected }] : [];
  });
  const fields = [...learned.map(({ field }) => field), ...createJsonLdFields(pages)];
  const kept = dropDuplicateFields(pages, fields, learned.length);
  if (kept.length === 0) return undefined;
  const names = uniqueNames(kept.map(({ name }) => name));
  const labelled = pages.map((_, page): Labelled => ({
    lists: {},
    values: Object.fromEntries(
      learned.flatMap(({ field, detected }) =>
        kept.includes(field) && detected.locations[page].length > 0
          ? [[names[kept.indexOf(field)], detected.locations[page]]]
          : [],
      ),
    ),
  }));
  const named = kept.map((field, index): Field => ({ ...field, name: names[index] }));
  return { wrapper: extendProfile(createWrapper({ fields: named }, pages), pages), labelled };
}

/** A page where the field was not found says nothing, since it may only have been missed there. */
function learnDetectedField(
  pages: readonly Page[],
  { name, type, many, locations }: DetectedField,
): ValueField | undefined {
  const examples = pages.flatMap((page, index) =>
    locations[index].length > 0
      ? [{ page, name: page.url, labelled: { values: { [name]: locations[index] }, lists: {} } }]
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

function createJsonLdFields(pages: readonly Page[]): ValueField[] {
  const facts = pages.map(readJsonLdFacts);
  const written = new Set(
    facts.map(({ values }) => values.get('headline') ?? values.get('name') ?? JSON.stringify([...values])),
  );
  // A thing that every page names is the site.
  if (pages.length > 1 ? written.size === 1 : isPublisher(facts[0])) return [];
  return [...new Set(facts.flatMap(({ values }) => [...values.keys()]))]
    .filter((path) => !IGNORED_PROPERTIES.test(path))
    .slice(0, MAX_JSON_LD_FIELDS)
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

/** The fields from `firstJsonLd` on are from JSON-LD, and give way to shown ones of the same value or name. */
function dropDuplicateFields(
  pages: readonly Page[],
  fields: readonly ValueField[],
  firstJsonLd: number,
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
    const hasSameName =
      index >= firstJsonLd &&
      fields.slice(0, firstJsonLd).some(({ name }) => normalizeText(name) === normalizeText(field.name));
    return keys[index].trim() !== '' && keys.indexOf(keys[index]) === index && !hasSameName;
  });
}
