// What there is to watch on a page.

import type { Extent } from '../../../core/page/page.ts';
import { shorten, textOf } from '../../../core/page/text.ts';
import type { Condition } from '../../../jobs/watching/conditions.ts';
import type { Subject } from '../../../jobs/watching/subject.ts';
import type { Findings } from '../../messages.ts';
import { t } from '../../text.ts';
import { applyWrappers } from '../data/fitting-wrappers.ts';
import type { OpenPage } from '../tab/open-page.ts';
import { TabLink } from '../tab/tab-link.ts';
import { inWorker } from '../worker/client.ts';

/** Something on the page that can be watched. */
export interface Choice {
  label: string;
  subject(): Promise<Subject>;
  usual: Condition;
  at?: Extent;
}

const ANY_CHANGE: Condition = { type: 'change' };
const MAX_LABEL_LENGTH = 28;

export async function partChoice({ page, key }: OpenPage, at: Extent): Promise<Choice> {
  const text = textOf(page, at);
  const usual: Condition = (await inWorker('holdsPrice', key, at))
    ? { type: 'below', value: Number.NaN }
    : ANY_CHANGE;
  return {
    label: shorten(text, MAX_LABEL_LENGTH),
    subject: () => inWorker('partSubject', key, at),
    usual,
    at,
  };
}

/** The likeliest first: a wrapper's fields, the list, the whole page, its price. */
export async function choicesOn(link: TabLink, findings: Findings, open: OpenPage): Promise<Choice[]> {
  const { table, lists, chosen } = findings;
  const [applied, price] = await Promise.all([applyWrappers(link, findings), inWorker('priceOn', open.key)]);
  return [
    ...applied
      .filter(({ preview, health }) => health.healthy && preview.table.rowCount > 0)
      .map(({ saved: { wrapper } }): Choice => ({
        label: wrapper.name,
        subject: () => Promise.resolve({ kind: 'records', wrapper }),
        usual: ANY_CHANGE,
      })),
    ...(table
      ? [
          {
            label: lists[chosen].title,
            subject: async (): Promise<Subject> => ({
              kind: 'records',
              wrapper: await inWorker('listWrapper', open.key, open.records, table, open.sources),
            }),
            usual: ANY_CHANGE,
          },
        ]
      : []),
    { label: t('The whole page'), subject: () => Promise.resolve({ kind: 'page' }), usual: ANY_CHANGE },
    ...(price
      ? [{ ...(await partChoice(open, price.at)), label: t('The price, {price}', { price: price.text }) }]
      : []),
  ];
}
