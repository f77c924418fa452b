// This script runs on remembered sites. It saves each visit once the page has settled, and marks what changed.
import * as v from 'valibot';
import browser, { type Runtime } from 'webextension-polyfill';
import { captureLive } from '../../capture/live.ts';
import { waitUntilSettled } from '../../capture/settle.ts';
import { identifyPage } from '../../core/changes/addresses.ts';
import { serializePage } from '../../core/page/json.ts';
import type { Page } from '../../core/page/page.ts';
import { askBackground } from '../ask-background.ts';
import { isFirstInjection, overlayHosts } from '../content/isolated-world.ts';
import { RestartableSignal, runSliced } from '../content/time-slicing.ts';
import { type Marking, type ToVisit, ToVisitSchema, type VisitState } from '../messages.ts';
import { ChangeHighlighter } from './painter.ts';

/** A page counts as seen once it has been visible for this long, and was not just opened in passing or behind another. */
const LOOK_MS = 2000;

/** Single-page applications change their address with no event that a content script can hear everywhere. */
const POLL_MS = 500;

const forever = new AbortController().signal;
const visits = new RestartableSignal(forever);

class Visit {
  readonly url = location.href;
  private readonly signal = visits.start();
  private readonly paintings = new RestartableSignal(this.signal);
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
        .then((version) => askBackground({ type: 'looked', url: this.url, version }))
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
      this.paint(painter, await askBackground({ type: 'remark', url: this.url, version }));
    return { url: this.url, version };
  }

  private async capture(): Promise<{ page: Page; painter: ChangeHighlighter }> {
    await waitUntilSettled();
    const capture = await runSliced(
      captureLive(document, { ignored: overlayHosts(), withBoxes: false }),
      this.signal,
    );
    return { page: capture.page, painter: new ChangeHighlighter(capture) };
  }

  private async save(isReload: boolean): Promise<string> {
    const { page, painter } = await this.captured;
    const marking = await askBackground({
      type: 'visit',
      page: serializePage({ ...page, url: this.url }),
      isReload,
    });
    this.paint(painter, marking);
    return marking.version;
  }

  private paint(painter: ChangeHighlighter, { groups }: Marking): void {
    if (!this.signal.aborted) painter.paint(groups, this.paintings.start());
  }
}

function start(): void {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  let visit = new Visit(navigation?.type === 'reload');
  setInterval(() => {
    if (identifyPage(location.href) === identifyPage(visit.url)) visit.tick();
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
