// Reads a few pages for a view that proposes their fields.

import { bearsOut, expectedOf } from '../../../jobs/collecting/agreement.ts';
import { BRIEF_DELAY_MS, Requests } from '../../../jobs/collecting/requests.ts';
import { firstReadable, MAX_TRIED, SAMPLE_SIZE } from '../../../jobs/collecting/sampling.ts';
import type { Arrival } from '../../../jobs/collecting/web.ts';
import { learnUnlabelled } from '../../../core/details/unlabelled.ts';
import { InputError } from '../../../core/errors.ts';
import { isWebAddress } from '../../../core/page/addresses.ts';
import { serializePage } from '../../../core/page/json.ts';
import type { Page } from '../../../core/page/page.ts';
import { wrapperFromJson } from '../../../core/wrappers/file.ts';
import type { Wrapper } from '../../../core/wrappers/wrapper.ts';
import type { RequestOf, WorkerReplies } from '../../messages.ts';
import { isPermitted } from '../../permissions.ts';
import { t } from '../../text.ts';
import { keepingAlive, withTabs } from '../browsing/browser-web.ts';

/** Opens the first in a tab, and fetches them if that shows the same. */
export function samplePages({
  urls,
  wrapper,
}: RequestOf<'sample-pages'>): Promise<WorkerReplies['sample-pages']> {
  return keepingAlive(() =>
    withTabs(false, async (web, tab) => {
      const addresses = urls.filter(isWebAddress).slice(0, MAX_TRIED);
      if (!(await isPermitted(addresses))) throw new InputError(t('Gleaner may not read that site.'));
      const requests = new Requests(web, { sites: [], delayMs: BRIEF_DELAY_MS });
      const [[url, rendered]] = await firstReadable(addresses, 1, (each) => requests.once(each, tab));
      const known = wrapper === undefined ? fieldsOrNothing(rendered) : wrapperFromJson(wrapper);
      const fetched = await requests.once(url);
      const inTab = !(
        'page' in fetched &&
        known &&
        bearsOut(known, fetched.page, expectedOf(known, rendered))
      );
      const first = inTab ? { page: rendered } : fetched;
      const get = (each: string): Promise<Arrival> =>
        each === url ? Promise.resolve(first) : requests.once(each, inTab ? tab : undefined);
      const pages = await firstReadable(addresses.slice(addresses.indexOf(url)), SAMPLE_SIZE, get);
      return {
        inTab,
        pages: [...pages].map(([address, page]) => ({ url: address, page: serializePage(page) })),
      };
    }),
  );
}

function fieldsOrNothing(page: Page): Wrapper | undefined {
  try {
    return learnUnlabelled([page]);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
