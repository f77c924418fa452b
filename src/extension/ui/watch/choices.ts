// What there is to watch on a page.

import type { Extent } from '../../../core/page/page.ts';
import { shorten, textOf } from '../../../core/page/text.ts';
import type { Condition } from '../../../jobs/model/conditions.ts';
import type { JobReading } from '../../../jobs/model/reading.ts';
import type { Findings } from '../../messages.ts';
import { t } from '../../text.ts';
import { applyWrappers } from '../data/fitting-wrappers.ts';
import type { OpenPage } from '../tab/open-page.ts';
import { TabLink } from '../tab/tab-link.ts';
import { inWorker } from '../worker/client.ts';

/** Something on the page that can be watched. */
export interface WatchChoice {
  label: string;
  getReading(): Promise<JobReading>;
  usual: Condition;
  at?: Extent;
}

const ANY_CHANGE: Condition = { type: 'change' };
const MAX_LABEL_LENGTH = 28;

export async function createPartChoice({ page, key }: OpenPage, at: Extent): Promise<WatchChoice> {
  const text = textOf(page, at);
  const usual: Condition = (await inWorker('holdsPrice', key, at))
    ? { type: 'below', value: Number.NaN }
    : ANY_CHANGE;
  return {
    label: shorten(text, MAX_LABEL_LENGTH),
    getReading: () => inWorker('partReading', key, at),
    usual,
    at,
  };
}

/** Lists the likeliest first: a wrapper's fields, the list, the whole page, its price. */
export async function listWatchChoices(
  link: TabLink,
  findings: Findings,
  open: OpenPage,
): Promise<WatchChoice[]> {
  const { table, lists, chosen } = findings;
  const [applied, price] = await Promise.all([applyWrappers(link, findings), inWorker('priceOn', open.key)]);
  return [
    ...applied
      .filter(({ preview, health }) => health.healthy && preview.table.rowCount > 0)
      .map(({ saved: { wrapper } }): WatchChoice => ({
        label: wrapper.name,
        getReading: () => Promise.resolve({ kind: 'records', wrapper }),
        usual: ANY_CHANGE,
      })),
    ...(table
      ? [
          {
            label: lists[chosen].title,
            getReading: async (): Promise<JobReading> => ({
              kind: 'records',
              wrapper: await inWorker('listWrapper', open.key, open.records, table, open.sources),
            }),
            usual: ANY_CHANGE,
          },
        ]
      : []),
    { label: t('The whole page'), getReading: () => Promise.resolve({ kind: 'page' }), usual: ANY_CHANGE },
    ...(price
      ? [
          {
            ...(await createPartChoice(open, price.at)),
            label: t('The price, {price}', { price: price.text }),
          },
        ]
      : []),
  ];
}
