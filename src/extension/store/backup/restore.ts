// Restoring only adds. Whatever is here stays in use, and the backup's versions of it are put beside it.

import { NewerReleaseError } from '../../../core/stored-format.ts';
import { summariseRun } from '../../../jobs/model/actions.ts';
import { parseBaseline } from '../../../jobs/model/baseline.ts';
import type { Job } from '../../../jobs/model/job.ts';
import { alerts, webhooks } from '../alerts.ts';
import { unpackJson, unpackPage } from '../compression.ts';
import { NAMED_STORES } from '../damage.ts';
import { type Transaction, write } from '../database.ts';
import { jobs } from '../jobs.ts';
import type { Contents } from '../migrations/migration.ts';
import type { RecordStore } from '../records.ts';
import { LIMITS, parseSettings } from '../settings.ts';
import { keysUnder, type StoreName, STORES } from '../stores.ts';
import { histories, type History } from '../versions.ts';
import { mergeWrappers, wrappers } from '../wrappers.ts';
import { PAGE_STORES, readBackup } from './file.ts';

/** Restores all or nothing. Returns how many records were left out, because they were damaged when they were backed up. */
export async function restoreBackup(content: Uint8Array | string): Promise<number> {
  const contents = await readBackup(content);
  const damaged = await dropDamaged(contents);
  await write(STORES, (transaction) => new Restoration(transaction, contents).run());
  return damaged;
}

/** Batches are not checked, since the place of a damaged one in its run is what tells the user that rows are missing. */
async function dropDamaged(contents: Contents): Promise<number> {
  const parsers = Object.values(NAMED_STORES);
  let count = 0;
  for (const [name, records] of contents) {
    const parser = parsers.find((store) => store.name === name);
    for (const [key, record] of records) {
      try {
        if (name === 'baselines')
          for (const packed of [record].flat()) parseBaseline(await unpackJson(packed));
        else if (PAGE_STORES.includes(name)) await unpackPage(record);
        else parser?.parse(key, record);
      } catch (error) {
        if (error instanceof NewerReleaseError) throw new NewerReleaseError('backup');
        count += Number(records.delete(key));
      }
    }
  }
  return count;
}

class Restoration {
  constructor(
    private readonly transaction: Transaction,
    private readonly contents: Contents,
  ) {}

  async run(): Promise<void> {
    await this.addSettings();
    for (const name of ['layouts', 'sites', 'drafts', 'examplePages', 'snapshots'] as const)
      for (const [key, record] of this.recordsOf(name)) await this.addIfAbsent(name, key, record);
    await this.merge(wrappers, mergeWrappers);
    await this.merge(histories, mergeHistories);
    for (const job of this.valuesOf(jobs)) await this.addJob(job);
    await this.addAlerts();
    await this.addWebhooks();
  }

  private recordsOf(name: StoreName): Map<string, unknown> {
    return this.contents.get(name) ?? new Map();
  }

  private valuesOf<Value>(store: RecordStore<Value>): Value[] {
    return [...this.recordsOf(store.name)].map(([key, record]) => store.parse(key, record));
  }

  private async addIfAbsent(name: StoreName, key: string, record: unknown): Promise<void> {
    const store = this.transaction.objectStore(name);
    if ((await store.getKey(key)) === undefined) await store.put(record, key);
  }

  /** A record that is damaged here counts as absent, so that a backup can mend it. */
  private async merge<Value>(
    store: RecordStore<Value>,
    merge: (here: Value, restored: Value) => Value,
  ): Promise<void> {
    for (const [key, record] of this.recordsOf(store.name)) {
      const [here, restored] = [await store.get(key, this.transaction), store.parse(key, record)];
      await store.put(this.transaction, key, here ? merge(here, restored) : restored);
    }
  }

  /** The lower of two limits would delete versions that one side has kept. */
  private async addSettings(): Promise<void> {
    const [store, records] = [this.transaction.objectStore('settings'), this.recordsOf('settings')];
    for (const name of Object.keys(LIMITS) as (keyof typeof LIMITS)[]) {
      const here = parseSettings([[name, await store.get(name)]]);
      await store.put(Math.max(here[name], parseSettings(records)[name]), name);
    }
    for (const [name, value] of records) await this.addIfAbsent('settings', name, value);
  }

  /**
   * A job's state describes its baselines and rows, so they come together or not at all. A collection whose
   * backed-up table is no longer here is added as one of its own, which does not run by itself.
   */
  private async addJob(job: Job): Promise<void> {
    const { transaction } = this;
    const here = await jobs.get(job.id, transaction);
    const latest = job.run && summariseRun(job.run);
    const kept = here?.run ? [...here.run.earlier, summariseRun(here.run)] : [];
    if (
      here &&
      (!latest || kept.some(({ startedAt, rows }) => startedAt === latest.startedAt && rows >= latest.rows))
    )
      return;
    const id = here ? `${job.id}-${latest?.startedAt}` : job.id;
    if (await jobs.get(id, transaction)) return;
    const copy = { ...job, id, schedule: undefined, due: undefined, isPaused: job.run?.phase === 'running' };
    await jobs.put(transaction, id, here ? copy : job);
    const [store, baselines] = [
      transaction.objectStore('baselines'),
      this.recordsOf('baselines').get(job.id),
    ];
    await (baselines ? store.put(baselines, id) : store.delete(id));
    const batches = job.run
      ? [...this.recordsOf('batches')].filter(([key]) => key.startsWith(`${job.id}/`))
      : [];
    await transaction.objectStore('batches').delete(keysUnder(id));
    await Promise.all(
      batches.map(([key, batch]) =>
        transaction.objectStore('batches').put(batch, id + key.slice(job.id.length)),
      ),
    );
  }

  /** Two profiles may have given one id to two alerts, which their times tell apart. */
  private async addAlerts(): Promise<void> {
    for (const alert of this.valuesOf(alerts)) {
      const here = await alerts.get(alert.id, this.transaction);
      const id = here && here.at !== alert.at ? `${alert.id}-${alert.at}` : alert.id;
      if (!(await alerts.get(id, this.transaction)))
        await alerts.put(this.transaction, id, { ...alert, id, isNotified: true });
    }
  }

  /** One address under two ids would get every message twice. */
  private async addWebhooks(): Promise<void> {
    const known = await webhooks.list(this.transaction);
    for (const webhook of this.valuesOf(webhooks))
      if (!known.some(({ id, url }) => id === webhook.id || url === webhook.url))
        await webhooks.put(this.transaction, webhook.id, webhook);
  }
}

function mergeHistories(here: History, restored: History): History {
  const versions = new Map<string, History['versions'][number]>();
  for (const version of [...restored.versions, ...here.versions]) {
    const id = `${version.key} ${version.at}`;
    versions.set(id, { ...version, isPinned: version.isPinned || (versions.get(id)?.isPinned ?? false) });
  }
  return {
    ...here,
    versions: [...versions.values()].toSorted((a, b) => a.at - b.at),
    overrulings: { ...restored.overrulings, ...here.overrulings },
  };
}
