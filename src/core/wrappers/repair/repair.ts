// Repairs a wrapper: finds its broken fields again, labels them, learns new rules, and checks the result.
import { maxBy } from '../../iterables.ts';
import type { Page } from '../../page/page.ts';
import { type FieldPath, keyOfPath, listValueNodes } from '../model/catalog.ts';
import { extractIn } from '../rules/extract.ts';
import { getOwn, type Example } from '../model/labels.ts';
import { tokensOf } from '../model/tokens.ts';
import type { Field, Wrapper } from '../model/wrapper.ts';
import { detectErrorPage } from '../verification/error-pages.ts';
import { ProfileMatcher, createMatchers } from '../verification/profile/matcher.ts';
import { listTexts } from '../verification/profile/observations.ts';
import type { Profile } from '../model/profile.ts';
import { extendProfile } from '../verification/profile/profiling.ts';
import { isRedesigned, isSameSite, measureKeptMarkup } from '../verification/profile/template.ts';
import { UNKNOWN_SITE_MESSAGE, verify } from '../verification/verify.ts';
import { measureFidelity } from './labels.ts';
import { toExamples, relearnRelocated } from './relearn.ts';
import { relocate, type Relocation } from './relocate.ts';

export type RepairResult =
  | { status: 'healthy' }
  /** `fields` were given new rules, learned from `examples`. */
  | { status: 'repaired'; wrapper: Wrapper; fields: FieldPath[]; examples: Example[] }
  /** `fields` are those in doubt, and `examples` label the rest. */
  | { status: 'refused'; reason: string; fields: FieldPath[]; examples: Example[] };

/**
 * A value's shape alone earns about 3 at most, so a page's one value needs a second kind of evidence. A column's many
 * values are that.
 */
const MIN_SCORE = { page: 4, list: 1.5 };

/** The chosen slot must score this much more than the best other reading. */
const MIN_MARGIN = 0.7;

/** In an unchanged template a value has more likely gone than moved, and what resembles it is a neighbour. */
const UNCHANGED_TEMPLATE = 0.95;
const UNCHANGED_EXTRA_SCORE = 3;

/** Overruling rules that pass verification takes this much more evidence. */
const OVERRULE_EXTRA_SCORE = 3;

/** A field is not missed if it was rare enough to be absent from all records this often. */
const PLAUSIBLE_ABSENCE = 0.05;

/** Further pages are only checked. */
const MAX_PAGES = 3;

interface PageSearch {
  page: Page;
  found: Relocation[];
  uncertain: FieldPath[];
}

export function repair(wrapper: Wrapper, pages: readonly Page[]): RepairResult {
  const checks = pages.map((page) => ({ page, health: verify(wrapper, page) }));
  const broken = checks.filter(({ health }) => !health.healthy);
  if (broken.length === 0) return { status: 'healthy' };
  const faulty = new Map(
    broken.flatMap(({ health }) =>
      health.verdicts
        .filter(({ healthy }) => !healthy)
        .map(({ field }) => [keyOfPath(field), field] as const),
    ),
  );
  const refuse = (reason: string, fields = [...faulty.values()], examples: Example[] = []): RepairResult => ({
    status: 'refused',
    reason,
    fields,
    examples,
  });
  const { profile } = wrapper;
  if (!profile)
    return refuse('The wrapper has never had a healthy run, so nothing says what its fields look like.');
  const errorPage = broken.map(({ page }) => detectErrorPage(page, { profile })).find(Boolean);
  if (errorPage) return refuse(errorPage.message);

  const healthy = new Set(Object.keys(profile.fields).filter((key) => !faulty.has(key)));
  // After a redesign, a rule may find something plausible by luck, so every field is looked for.
  const isThorough =
    wrapper.machines !== undefined || broken.some(({ page }) => isRedesigned(profile, tokensOf(page)));
  const needed = wrapper.fields.filter(
    ({ name }) => wrapper.machines || [...faulty.values()].some(([top]) => top === name),
  );
  const searches = broken
    .slice(0, MAX_PAGES)
    .map(({ page }) => searchPage(wrapper, needed, isThorough, page, profile, healthy));
  const fields = wrapper.fields.filter((field) =>
    searches.some(({ found }) => found.some((each) => each.field === field)),
  );
  if (!searches.every((each) => isKnownSite(each, profile))) return refuse(UNKNOWN_SITE_MESSAGE);
  const sure = searches.filter(({ uncertain }) => uncertain.length === 0);
  if (sure.length === 0) {
    const best = maxBy(searches, ({ uncertain }) => -uncertain.length) ?? searches[0];
    return refuse(
      `${formatNames(best.uncertain)} cannot be found again with confidence.`,
      best.uncertain,
      toExamples([best]),
    );
  }
  const learned = relearnRelocated(fields, sure);
  if (!learned) return refuse('The values were found again, but no rule gets them reliably.');
  const relearned = {
    ...wrapper,
    machines: undefined,
    fields: wrapper.fields.map((field) => learned.fields.find(({ name }) => name === field.name) ?? field),
  };
  const repaired = extendProfile(
    relearned,
    sure.map(({ page }) => page),
  );
  const failed = pages.map((page) => verify(repaired, page)).find((health) => !health.healthy);
  if (failed)
    return refuse(
      `The new rules fail their check: ${failed.reasons[0]}`,
      failed.verdicts.filter((each) => !each.healthy).map(({ field }) => field),
    );
  return {
    status: 'repaired',
    wrapper: repaired,
    fields: fields.flatMap((field) => listValueNodes([field]).map(({ path }) => path)),
    examples: learned.examples,
  };
}

function formatNames(paths: readonly FieldPath[]): string {
  return paths.map((path) => path[path.length - 1]).join(', ');
}

function searchPage(
  wrapper: Wrapper,
  fields: readonly Field[],
  isThorough: boolean,
  page: Page,
  profile: Profile,
  healthy: ReadonlySet<string>,
): PageSearch {
  const tokens = tokensOf(page);
  const extraScore = measureKeptMarkup(profile, tokens) >= UNCHANGED_TEMPLATE ? UNCHANGED_EXTRA_SCORE : 0;
  const uncertain: FieldPath[] = [];
  /** Keeps what is sure. A field that is plausibly absent is dropped without being reported, and keeps its rules. */
  const keepCertain = (all: readonly Relocation[]): Relocation[] =>
    all.flatMap((each) => {
      const { path, field, score, rival, fieldValues } = each;
      const own = getOwn(profile.fields, keyOfPath(path));
      const least = path.length === 1 ? MIN_SCORE.page + extraScore : MIN_SCORE.list;
      const isSure =
        field.type === 'list'
          ? each.items.length > 0
          : score >= least && score - (rival?.score ?? -Infinity) >= MIN_MARGIN;
      const inner = isSure ? keepCertain(each.inner) : [];
      if (isSure && (field.type !== 'list' || inner.length > 0)) return [{ ...each, inner }];
      const absence = own ? (1 - own.filled / (own.records || 1)) ** fieldValues.length : 1;
      if (absence < PLAUSIBLE_ABSENCE || (score >= least && field.type !== 'list')) uncertain.push(path);
      return [];
    });
  // The fields that still work take part, so that their values are not taken for another's.
  const rivals = wrapper.fields.filter((field) => field.type !== 'list' || fields.includes(field));
  const all = relocate(rivals, [{ tokens, range: tokens.all }], {
    matcherAt: createMatchers(profile),
    healthy,
  });
  const record = extractIn(tokens, tokens.all, rivals);
  const hasBetterSlot = (each: Relocation): boolean =>
    isThorough &&
    each.score >= MIN_SCORE.page + OVERRULE_EXTRA_SCORE &&
    measureFidelity(each, 0, record) < 0.5;
  return {
    page,
    found: keepCertain(all.filter((each) => fields.includes(each.field) || hasBetterSlot(each))),
    uncertain,
  };
}

/** A redesign keeps some of a site's wording, or some of its data. */
function isKnownSite({ page, found }: PageSearch, profile: Profile): boolean {
  const showsOldValues = (all: readonly Relocation[]): boolean =>
    all.some(({ path, fieldValues, inner }) => {
      const own = getOwn(profile.fields, keyOfPath(path));
      return (
        showsOldValues(inner) ||
        (own !== undefined &&
          new ProfileMatcher(own).knownShare(
            listTexts(fieldValues).filter((text) => /\p{L}{3}/u.test(text)),
          ) > 0.2)
      );
    });
  return isSameSite(profile, tokensOf(page)) || showsOldValues(found);
}
