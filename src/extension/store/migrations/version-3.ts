// Watches, and collections with their plans, become jobs. Baselines and batches keep their keys.
import * as v from 'valibot';
import { convertCollection, convertWatch } from '../../../jobs/model/first-release.ts';
import type { Migration } from './migration.ts';

/** What cannot be converted moves as it is, and then shows as damaged. */
function tryToConvert(convert: () => object, original: unknown): unknown {
  try {
    return convert();
  } catch {
    return original;
  }
}

export const TO_VERSION_3: Migration = {
  changeSchema({ db }) {
    const jobs = db.createObjectStore('jobs');
    jobs.createIndex('due', 'due');
    jobs.createIndex('status', 'state.status');
  },
  async rewrite(records) {
    const plans = new Map(await records.entries('plans'));
    for (const [id, watch] of await records.entries('watches'))
      await records.put(
        'jobs',
        id,
        tryToConvert(() => convertWatch(watch), watch),
      );
    for (const [id, collection] of await records.entries('collections')) {
      const plan = plans.get(id);
      const remains = v.is(v.looseObject({}), collection) ? { ...collection, plan } : collection;
      await records.put(
        'jobs',
        id,
        tryToConvert(() => convertCollection(collection, plan), remains),
      );
    }
    for (const [id, record] of await records.entries('alerts')) {
      if (!v.is(v.looseObject({ watch: v.string() }), record)) continue;
      const { watch, ...alert } = record;
      await records.put('alerts', id, { ...alert, job: watch });
    }
  },
  drops: ['watches', 'collections', 'plans'],
};
