// What a job takes from its pages: all of their text, one part, or a wrapper's records.
import * as v from 'valibot';
import { isWebAddress } from '../../core/page/addresses.ts';
import type { Data } from '../../core/tables/table.ts';
import { wrapperFromJson, wrapperToJson } from '../../core/wrappers/file.ts';
import type { Wrapper } from '../../core/wrappers/model/wrapper.ts';
import { recordFields } from '../../core/wrappers/records.ts';

const WrapperSchema = v.pipe(v.unknown(), v.transform(wrapperFromJson));

/** `link` names the field that leads to each record's own page. */
const DetailsSchema = v.object({ link: v.string(), wrapper: WrapperSchema, inTab: v.boolean() });

const WrappersSchema = v.object({ wrapper: WrapperSchema, details: v.optional(DetailsSchema) });

const WrapperReadingSchema = v.object({
  /** A part is found again by a wrapper with one field, and a detected list by one with a field for each column. */
  kind: v.picklist(['part', 'records']),
  ...WrappersSchema.entries,
  /** Whether the own page of each new record is read, for the alert alone. */
  readsNewDetails: v.optional(v.boolean()),
  /** How the first page writes numbers, which holds for every stored row. */
  locale: v.optional(v.object({ language: v.string(), mark: v.optional(v.picklist(['.', ','])) })),
  /** What the wrappers were before each repair, oldest first. */
  earlier: v.optional(v.array(WrappersSchema)),
  /** Whether repairs are held back. It is unset until the user has undone one. */
  isFixed: v.optional(v.boolean()),
});

export const ReadingSchema = v.variant('kind', [
  v.object({ kind: v.literal('page'), readsNewDetails: v.optional(v.boolean()) }),
  WrapperReadingSchema,
]);

export type JobReading = v.InferOutput<typeof ReadingSchema>;
export type WrapperReading = v.InferOutput<typeof WrapperReadingSchema>;
export type DetailReading = v.InferOutput<typeof DetailsSchema>;
type Wrappers = v.InferOutput<typeof WrappersSchema>;

/** This covers years of redesigns, each of which can be undone. */
const MAX_EARLIER_WRAPPERS = 10;

/** Wrappers are stored as the wrapper file writes them. */
export function readingToJson(reading: JobReading): object {
  const toJson = ({ wrapper, details }: Wrappers): object => ({
    wrapper: wrapperToJson(wrapper),
    details: details && { ...details, wrapper: wrapperToJson(details.wrapper) },
  });
  return reading.kind === 'page'
    ? reading
    : { ...reading, ...toJson(reading), earlier: reading.earlier?.map(toJson) };
}

export function withRepair(reading: WrapperReading, repaired: Wrappers): WrapperReading {
  const { wrapper, details, earlier = [] } = reading;
  return {
    ...reading,
    ...repaired,
    earlier: [...earlier, { wrapper, details }].slice(-MAX_EARLIER_WRAPPERS),
  };
}

/** Goes back to the wrappers before the last repair, and makes no more repairs. */
export function withRepairUndone(reading: JobReading): JobReading {
  const last = reading.kind === 'page' ? undefined : reading.earlier?.at(-1);
  return reading.kind === 'page' || !last
    ? reading
    : { ...reading, ...last, earlier: reading.earlier?.slice(0, -1), isFixed: true };
}

export function listLinkFields(wrapper: Wrapper): string[] {
  return recordFields(wrapper.fields).flatMap((field) =>
    field.type === 'link' && !field.many ? field.name : [],
  );
}

export function listLinks(records: readonly Data[], field: string): string[] {
  return records
    .map((data) => data[field])
    .filter((link) => typeof link === 'string')
    .filter(isWebAddress);
}
