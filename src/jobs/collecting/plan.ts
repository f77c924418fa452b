// What a run collects. It is stored with the run, so that a resumed one gives the same columns.

import * as v from 'valibot';
import { isWebAddress, siteOfUrl } from '../../core/page/addresses.ts';
import type { Page } from '../../core/page/page.ts';
import { detectLocale } from '../../core/tables/conventions.ts';
import type { Data } from '../../core/tables/table.ts';
import { wrapperFromJson, wrapperToJson } from '../../core/wrappers/file.ts';
import type { Wrapper } from '../../core/wrappers/wrapper.ts';
import { ControlDescriptionSchema } from '../../core/paging/controls.ts';
import { recordFields } from '../../core/wrappers/records.ts';

const count = v.pipe(v.number(), v.integer(), v.minValue(1));
const address = v.pipe(v.string(), v.check(isWebAddress, 'It is not an http(s) address.'));
const WrapperSchema = v.pipe(v.unknown(), v.transform(wrapperFromJson));

export const LimitsSchema = v.object({
  maxPages: v.optional(count),
  maxRows: v.optional(count),
  /** Between two requests to one host. */
  delayMs: v.pipe(v.number(), v.minValue(0)),
});

export const PlanSchema = v.object({
  /** Where it starts: one listing, or many pages. */
  addresses: v.pipe(v.array(address), v.nonEmpty()),
  wrapper: WrapperSchema,
  /** Whether to go on from each address to its next pages. */
  follows: v.boolean(),
  /** Whether a page with no next control is scrolled, in case it is endless. */
  scrolls: v.boolean(),
  control: v.optional(ControlDescriptionSchema),
  /** Whether the pages need a browser, where a plain fetch would show less. */
  inTab: v.boolean(),
  /** `link` names the field that leads to each record's own page. */
  details: v.optional(v.object({ link: v.string(), wrapper: WrapperSchema, inTab: v.boolean() })),
  /** The only ones that it may ask, as `siteAt` writes them. */
  sites: v.array(v.string()),
  /** What a browser has to grant for those: match patterns. */
  origins: v.optional(v.array(v.string()), []),
  locale: v.object({ language: v.string(), mark: v.optional(v.picklist(['.', ','])) }),
  limits: LimitsSchema,
});

export type Plan = v.InferOutput<typeof PlanSchema>;
export type Details = NonNullable<Plan['details']>;
export type Limits = Plan['limits'];

/** About the pace of a quick reader, which no server minds. */
export const USUAL_DELAY_MS = 1000;

/** As plain JSON, which `PlanSchema` reads. */
export function planToJson({ wrapper, details, ...plan }: Plan): unknown {
  const json = {
    ...plan,
    wrapper: wrapperToJson(wrapper),
    details: details && { ...details, wrapper: wrapperToJson(details.wrapper) },
  };
  return JSON.parse(JSON.stringify(json));
}

/** The simplest plan for some addresses, of which `page` is the first. */
export function planFor(addresses: string[], wrapper: Wrapper, page: Page): Plan {
  return {
    addresses,
    wrapper,
    follows: wrapper.fields.some(({ type }) => type === 'list'),
    scrolls: false,
    inTab: false,
    sites: [...new Set([...addresses, page.url].filter(isWebAddress).map(siteOfUrl))],
    origins: [],
    locale: detectLocale(page),
    limits: { delayMs: USUAL_DELAY_MS },
  };
}

export function linkFieldsOf(wrapper: Wrapper): string[] {
  return recordFields(wrapper.fields).flatMap((field) =>
    field.type === 'link' && !field.many ? field.name : [],
  );
}

export function linksIn(records: readonly Data[], name: string): string[] {
  return records
    .map((data) => data[name])
    .filter((link) => typeof link === 'string')
    .filter(isWebAddress);
}
