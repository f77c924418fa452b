// The worker's jobs for verifying and repairing a saved wrapper.
import { extendProfile } from '../../../core/wrappers/verification/profile/profiling.ts';
import { repair } from '../../../core/wrappers/repair/repair.ts';
import { verify, type Health } from '../../../core/wrappers/verification/verify.ts';
import { buildPreview, type Preview } from '../../../core/wrappers/training/preview.ts';
import type { LabelledPage } from '../../../core/wrappers/training/training-set.ts';
import type { FieldPath } from '../../../core/wrappers/model/catalog.ts';
import type { Wrapper } from '../../../core/wrappers/model/wrapper.ts';
import { pageOf } from './pages.ts';

export interface Inspection {
  preview: Preview;
  health: Health;
  /** With this page added, if it is healthy. */
  profile: Wrapper['profile'];
}

export async function inspect(wrapper: Wrapper, key: string): Promise<Inspection> {
  const page = await pageOf(key);
  const health = verify(wrapper, page);
  return {
    preview: buildPreview(wrapper, page),
    health,
    profile: health.healthy ? extendProfile(wrapper, [page]).profile : undefined,
  };
}

/** For rules that the user has changed, of which the old profile says nothing. */
export async function profileAfresh(wrapper: Wrapper, keys: readonly string[]): Promise<Wrapper> {
  return extendProfile({ ...wrapper, profile: undefined }, await Promise.all([...new Set(keys)].map(pageOf)));
}

export interface Proposal {
  /** Those with new rules, or with no repair, those in doubt. */
  fields: FieldPath[];
  /** The labels that Gleaner is sure of. */
  lessons: LabelledPage[];
  outcome: { wrapper: Wrapper; preview: Preview } | { reason: string };
}

export async function proposeRepair(wrapper: Wrapper, key: string): Promise<Proposal> {
  const page = await pageOf(key);
  const result = repair(wrapper, [page]);
  if (result.status === 'healthy')
    return { fields: [], lessons: [], outcome: { wrapper, preview: buildPreview(wrapper, page) } };
  return {
    fields: result.fields,
    lessons: result.examples.map(({ labelled }) => ({
      page: key,
      url: page.url,
      title: page.title || page.url,
      labelled,
    })),
    outcome:
      result.status === 'repaired'
        ? { wrapper: result.wrapper, preview: buildPreview(result.wrapper, page) }
        : { reason: result.reason },
  };
}
