import type { Migration } from './migration.ts';

const PLAIN_STORES = [
  'settings',
  'layouts',
  'wrappers',
  'drafts',
  'examplePages',
  'sites',
  'histories',
  'snapshots',
  'baselines',
  'webhooks',
  'collections',
  'plans',
  'batches',
];

export const TO_VERSION_1: Migration = {
  changeSchema({ db }) {
    for (const name of PLAIN_STORES) db.createObjectStore(name);
    db.createObjectStore('watches').createIndex('due', 'due');
    const alerts = db.createObjectStore('alerts');
    for (const name of ['due', 'at', 'unread']) alerts.createIndex(name, name);
  },
};
