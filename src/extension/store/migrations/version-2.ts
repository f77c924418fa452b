// The schemas here describe version 1, and so must not follow those of the present.
import * as v from 'valibot';
import type { Migration, Records } from './migration.ts';

const TeachingSchema = v.looseObject({ fields: v.array(v.unknown()) });
const DraftSchema = v.looseObject({
  id: v.string(),
  teaching: TeachingSchema,
  past: v.array(TeachingSchema),
});

/** A site may have several drafts, and their fields say which version of the wrapper format they are in. */
async function keyDraftsById(records: Records): Promise<void> {
  const versioned = (teaching: v.InferOutput<typeof TeachingSchema>): object => ({
    ...teaching,
    fields: { format: 'gleaner-wrapper', version: 1, fields: teaching.fields },
  });
  const used = new Set<string>();
  for (const [site, draft] of await records.entries('drafts')) {
    if (!v.is(DraftSchema, draft)) continue;
    // One wrapper could be edited on two sites, and then the second draft becomes a wrapper of its own.
    const id = used.has(draft.id) ? `${draft.id}-${site}` : draft.id;
    used.add(id);
    await records.delete('drafts', site);
    await records.put('drafts', id, {
      ...draft,
      id,
      site,
      openedAt: 0,
      teaching: versioned(draft.teaching),
      past: draft.past.map(versioned),
    });
  }
}

const CollectionSchema = v.looseObject({
  run: v.number(),
  previous: v.optional(v.object({ startedAt: v.number(), isWhole: v.boolean() })),
});
const BatchSchema = v.object({ records: v.array(v.unknown()), problem: v.optional(v.string()) });

/** A collection lists the runs that it keeps, where it had only the one before. */
async function listEarlierRuns(records: Records): Promise<void> {
  const counts = new Map<string, { rows: number; problems: number }>();
  for (const [key, batch] of await records.entries('batches')) {
    if (!v.is(BatchSchema, batch)) continue;
    const [id, run] = key.split('/');
    const { rows = 0, problems = 0 } = counts.get(`${id}/${Number(run)}`) ?? {};
    counts.set(`${id}/${Number(run)}`, {
      rows: rows + batch.records.length,
      problems: problems + Number(batch.problem !== undefined),
    });
  }
  for (const [id, record] of await records.entries('collections')) {
    if (!v.is(CollectionSchema, record)) continue;
    const { previous, ...collection } = record;
    const run = collection.run - 1;
    const { rows = 0, problems = 0 } = counts.get(`${id}/${run}`) ?? {};
    const earlier = previous
      ? [{ run, startedAt: previous.startedAt, isFinished: previous.isWhole, rows, problems }]
      : [];
    await records.put('collections', id, { ...collection, earlier });
  }
}

const AlertSchema = v.looseObject({ deliveries: v.array(v.looseObject({})), due: v.optional(v.number()) });

/** Each webhook is retried at its own pace. */
async function timeDeliveries(records: Records): Promise<void> {
  for (const [id, alert] of await records.entries('alerts')) {
    if (!v.is(AlertSchema, alert) || alert.deliveries.length === 0) continue;
    const deliveries = alert.deliveries.map((delivery) => ({ ...delivery, due: alert.due }));
    await records.put('alerts', id, { ...alert, deliveries });
  }
}

const UnpermittedWatchSchema = v.looseObject({
  state: v.looseObject({ told: v.literal('needs-permission') }),
});

/** Site access is told once for all watches, so none of them owes the user a notice of its return. */
async function forgetPermissionNotices(records: Records): Promise<void> {
  for (const [id, watch] of await records.entries('watches'))
    if (v.is(UnpermittedWatchSchema, watch))
      await records.put('watches', id, { ...watch, state: { ...watch.state, told: undefined } });
}

export const TO_VERSION_2: Migration = {
  async rewrite(records) {
    for (const step of [keyDraftsById, listEarlierRuns, timeDeliveries, forgetPermissionNotices])
      await step(records);
  },
};
