// Runs on remembered sites: has each visit saved once the page has settled, and marks what changed.
import * as v from 'valibot';
import browser, { type Runtime } from 'webextension-polyfill';
import { captureLive } from '../../capture/live.ts';
import { settled } from '../../capture/settle.ts';
import { identityOf } from '../../core/changes/addresses.ts';
import { serializePage } from '../../core/page/json.ts';
import type { Page } from '../../core/page/page.ts';
import { askWorker } from '../ask-worker.ts';
import { Latest, runSliced } from '../content/slices.ts';
import { isFirstInjection, overlayHosts } from '../content/world.ts';
import { type Marking, type ToVisit, ToVisitSchema, type VisitState } from '../messages.ts';
import { Painter } from './painter.ts';

/** In view for this long, a page has been looked at, and not only opened in passing or behind another. */
const LOOK_MS = 2000;

/** Single-page applications change their address with no event that a content script can hear everywhere. */
const POLL_MS = 500;

const forever = new AbortController().signal;
const visits = new Latest(forever);

class Visit {
  readonly url = location.href;
  private readonly signal = visits.start();
  private readonly paintings = new Latest(this.signal);
  private readonly captured = this.capture();
  private readonly saved: Promise<string>;
  private visibleMs = 0;

  constructor(isReload: boolean) {
    this.saved = this.save(isReload);
    // A page that is too large, or no longer remembered, simply goes unmarked.
    this.saved.catch(() => undefined);
  }

  tick(): void {
    if (document.visibilityState !== 'visible' || this.visibleMs >= LOOK_MS) return;
    this.visibleMs += POLL_MS;
    if (this.visibleMs >= LOOK_MS)
      this.saved
        .then((version) => askWorker({ type: 'looked', url: this.url, version }))
        .catch(() => undefined);
  }

  async answer(message: ToVisit): Promise<VisitState> {
    const { painter } = await this.captured;
    if (message.type === 'mark') {
      this.paint(painter, { groups: message.groups, version: await this.saved.catch(() => '') });
      if (message.groups[0]?.length) painter.reveal(message.groups[0]);
    }
    const version = await this.saved;
    if (message.type === 'reveal') painter.reveal(message.marks);
    if (message.type === 'repaint')
      this.paint(painter, await askWorker({ type: 'remark', url: this.url, version }));
    return { url: this.url, version };
  }

  private async capture(): Promise<{ page: Page; painter: Painter }> {
    await settled();
    const capture = await runSliced(
      captureLive(document, { ignored: overlayHosts(), withBoxes: false }),
      this.signal,
    );
    return { page: capture.page, painter: new Painter(capture) };
  }

  private async save(isReload: boolean): Promise<string> {
    const { page, painter } = await this.captured;
    const marking = await askWorker({
      type: 'visit',
      page: serializePage({ ...page, url: this.url }),
      isReload,
    });
    this.paint(painter, marking);
    return marking.version;
  }

  private paint(painter: Painter, { groups }: Marking): void {
    if (!this.signal.aborted) painter.paint(groups, this.paintings.start());
  }
}

function start(): void {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  let visit = new Visit(navigation?.type === 'reload');
  setInterval(() => {
    if (identityOf(location.href) === identityOf(visit.url)) visit.tick();
    else visit = new Visit(false);
  }, POLL_MS);
  browser.runtime.onMessage.addListener((message: unknown, { id }: Runtime.MessageSender) =>
    id === browser.runtime.id && v.is(ToVisitSchema, message) ? visit.answer(message) : undefined,
  );
}

if (
  !browser.extension.inIncognitoContext &&
  document.contentType.includes('html') &&
  isFirstInjection('visit')
)
  start();
