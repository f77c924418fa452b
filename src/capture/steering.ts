// Runs in a tab that Gleaner steers: it captures the page, and clicks and scrolls as a user would.

import { messageOf } from '../core/errors.ts';
import { NO_NODE, type NodeId } from '../core/page/page.ts';
import { runToCompletion } from '../core/task.ts';
import { captureLive, type CaptureOptions, isElement, type LiveCapture } from './live.ts';
import { settled } from './settle.ts';

/** After a click or a scroll the page is loaded already, so a short lull says that it is done. */
const QUIET_AGAIN_MS = 200;
/** The name of the event by which a script in the page's own world can be asked to do a click. */
export const PRESS_EVENT = 'gleaner-press';

export class Steering {
  private capture: LiveCapture | undefined;
  /** The record that was last scrolled to the top. */
  private reached: Element | undefined;

  constructor(private readonly ignored?: CaptureOptions['ignored']) {}

  /** A `Sight` as one string, which crosses many times faster than objects do. */
  async look(): Promise<string> {
    await settled(this.capture ? QUIET_AGAIN_MS : undefined);
    const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    try {
      const { page } = (this.capture = runToCompletion(captureLive(document, { ignored: this.ignored })));
      return JSON.stringify({
        status: navigation?.responseStatus ?? 0,
        isHidden: document.hidden,
        contentType: document.contentType,
        page,
      });
    } catch (error) {
      return JSON.stringify({ error: messageOf(error) });
    }
  }

  press(id: NodeId): void {
    const element = this.elementAt(id);
    const options = { bubbles: true, cancelable: true, composed: true };
    element?.scrollIntoView({ block: 'center', behavior: 'instant' });
    for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup'])
      element?.dispatchEvent(new PointerEvent(type, options));
    // Later, so that this call has returned before the page is left.
    setTimeout(
      () =>
        element?.dispatchEvent(new Event(PRESS_EVENT, options)) &&
        element.dispatchEvent(new MouseEvent('click', options)),
    );
  }

  /** First brings the record to the top of the view, and after that goes a screen at a time. */
  scroll(id: NodeId, to: 'on' | 'top'): boolean {
    const record = this.elementAt(id);
    const scrollers = scrollersAround(this.survivorAt(id));
    const before = scrollers.map(({ scrollTop }) => scrollTop);
    const hasMoved = (): boolean =>
      scrollers.some(({ scrollTop }, index) => Math.abs(scrollTop - before[index]) >= 1);
    if (to === 'top') for (const scroller of scrollers) scroller.scrollTo({ top: 0, behavior: 'instant' });
    else if (record && record !== this.reached && record.getBoundingClientRect().top > 0)
      record.scrollIntoView({ block: 'start', behavior: 'instant' });
    if (to === 'on')
      for (const scroller of scrollers)
        if (!hasMoved()) scroller.scrollBy({ top: scroller.clientHeight, behavior: 'instant' });
    this.reached = to === 'on' ? record : undefined;
    // A list that is too short to scroll may still be waiting for the event.
    if (to === 'on' && !hasMoved())
      for (const target of [window, ...scrollers]) target.dispatchEvent(new Event('scroll'));
    return hasMoved();
  }

  /** The page may have drawn a record afresh since it was captured, but seldom the list around it. */
  private survivorAt(id: NodeId): Element | undefined {
    let above = id;
    while (this.elementAt(above)?.isConnected === false)
      above = this.capture?.page.nodes[above].parent ?? NO_NODE;
    return this.elementAt(above);
  }

  private elementAt(id: NodeId): Element | undefined {
    const node = this.capture?.sources[id];
    return node && (isElement(node) ? node : (node.parentElement ?? undefined));
  }
}

/** The innermost first, through shadow roots and frames. */
function scrollersAround(element: Element | undefined): Element[] {
  const scrollers = new Set<Element>();
  for (let each = element; each;) {
    const { ownerDocument, scrollHeight, clientHeight } = each;
    if (each === ownerDocument.documentElement) scrollers.add(ownerDocument.scrollingElement ?? each);
    else if (scrollHeight > clientHeight && /auto|scroll/.test(getComputedStyle(each).overflowY))
      scrollers.add(each);
    each =
      each.parentElement ??
      (each.getRootNode() as Partial<ShadowRoot>).host ??
      ownerDocument.defaultView?.frameElement ??
      undefined;
  }
  return [...scrollers];
}
