// Alerts as the extension sends them: as desktop notifications, and to the user's webhooks.
import browser from 'webextension-polyfill';
import { groupBy } from '../../../core/iterables.ts';
import { fitLines } from '../../../jobs/delivery/webhooks.ts';
import type { Alert } from '../../../jobs/model/alert.ts';
import type { DeliveryPort } from '../../../jobs/model/ports.ts';
import { post } from '../../../network/post.ts';
import { forWebhooks } from '../../permissions.ts';
import { webhooks } from '../../store/alerts.ts';
import { trimInbox } from '../../store/job-storage.ts';
import { counted, t } from '../../text.ts';
import { showUnreadCount } from './badge.ts';
import { notify } from './notify.ts';

/** More notifications than this at once become one. */
const MAX_SEPARATE = 3;

/** A desktop notification shows about this many characters. */
const NOTIFICATION_LENGTH = 260;

export const delivery: DeliveryPort = {
  listWebhooks: () => webhooks.list(),
  createId: () => crypto.randomUUID().slice(0, 8),
  /** Each kind is announced apart, so that a spell of trouble never hides a change. */
  async announce(fresh) {
    const kinds = [...groupBy(fresh, ({ kind }) => kind).values()];
    // Where the system shows no notifications, the badge and the inbox still do.
    await Promise.allSettled(
      kinds.flatMap((some) => (some.length > MAX_SEPARATE ? showBurst(some) : some.map(showOne))),
    );
    await Promise.all([showUnreadCount(), trimInbox()]);
    return true;
  },
  async post(request) {
    if (await browser.permissions.contains(forWebhooks([request.url]))) return post(request);
    return { error: t('Gleaner has no permission for {site}.', { site: new URL(request.url).hostname }) };
  },
};

function showOne({ id, title, headline, details }: Alert): Promise<void> {
  const withoutLinks = details.map((detail) => detail.replace(/ (?:· )?https?:\S+$/, ''));
  return notify(id, title, fitLines([headline], withoutLinks, NOTIFICATION_LENGTH));
}

function showBurst(burst: readonly Alert[]): Promise<void> {
  const [{ kind }] = burst;
  const title =
    kind === 'alert'
      ? counted(burst.length, '1 alert', '{count} alerts')
      : counted(burst.length, '1 notice', '{count} notices');
  return notify(
    `burst-${kind}`,
    title,
    fitLines(
      [],
      burst.map((each) => `${each.title}: ${each.headline}`),
      NOTIFICATION_LENGTH,
    ),
  );
}
