// Restoring only adds. Whatever is here stays in use, and the backup's versions of it are put beside it.
import { NewerReleaseError } from '../../../core/stored-format.ts';
import { alerts, webhooks } from '../alerts.ts';
import { batches, collections, plans, summariseLatestRun } from '../collections.ts';
import { unpackPage } from '../compression.ts';
import { NAMED_STORES } from '../damage.ts';
import { type Transaction, write } from '../database.ts';
import type { Contents } from '../migrations/migration.ts';
import type { RecordStore } from '../records.ts';
import { LIMITS, parseSettings } from '../settings.ts';
import { type StoreName, STORES } from '../stores.ts';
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

async function dropDamaged(contents: Contents): Promise<number> {
  const parsers = [...Object.values(NAMED_STORES), batches];
  let count = 0;
  for (const [name, records] of contents) {
    const parser = parsers.find((store) => store.name === name);
    for (const [key, record] of records) {
      try {
        if (PAGE_STORES.includes(name)) await Promise.all([record].flat().map(unpackPage));
        else parser?.parse(key, record);
      } catch (error) {
        if (error instanceof NewerReleaseError) throw new NewerReleaseError('backup');
        // A damaged batch goes along, since its place in the run is what tells the user that rows are missing.
        if (name !== 'batches') count += Number(records.delete(key));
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
    await this.addWatches();
    await this.addAlerts();
    await this.addWebhooks();
    await this.addCollections();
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

  /** A watch's state describes its baselines, so they come together or not at all. */
  private async addWatches(): Promise<void> {
    const { watches } = NAMED_STORES;
    for (const watch of this.valuesOf(watches)) {
      if (await watches.get(watch.id, this.transaction)) continue;
      await watches.put(this.transaction, watch.id, watch);
      const [store, baselines] = [
        this.transaction.objectStore('baselines'),
        this.recordsOf('baselines').get(watch.id),
      ];
      await (baselines ? store.put(baselines, watch.id) : store.delete(watch.id));
    }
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

  /** A collection whose backed-up table is no longer here is added as one of its own. */
  private async addCollections(): Promise<void> {
    const { transaction } = this;
    for (const collection of this.valuesOf(collections)) {
      const plan = this.recordsOf('plans').get(collection.id);
      const here =
        (await plans.get(collection.id, transaction)) && (await collections.get(collection.id, transaction));
      const { startedAt, rows } = summariseLatestRun(collection);
      const isHere =
        here &&
        [...here.earlier, summariseLatestRun(here)].some(
          (run) => run.startedAt === startedAt && run.rows >= rows,
        );
      const id = here ? `${collection.id}-${startedAt}` : collection.id;
      if (plan === undefined || isHere || (here && (await collections.get(id, transaction)))) continue;
      const status = here && collection.status === 'running' ? 'paused' : collection.status;
      await collections.put(transaction, id, { ...collection, id, status });
      await transaction.objectStore('plans').put(plan, id);
      const own = [...this.recordsOf('batches')].filter(([key]) => key.startsWith(`${collection.id}/`));
      await Promise.all(
        own.map(([key, batch]) =>
          transaction.objectStore('batches').put(batch, id + key.slice(collection.id.length)),
        ),
      );
    }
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
