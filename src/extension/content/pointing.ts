// Takes over the pointer and a few keys while the user picks something, so that no link or button fires.
import { NO_NODE, type NodeId } from '../../core/page/page.ts';
import { PICKER_KEYS, type PickerKey } from '../messages.ts';
import type { Geometry } from './geometry.ts';

export interface PointingHandlers {
  point(id: NodeId): void;
  press(key: PickerKey): void;
}

const SILENCED = ['pointerdown', 'pointerup', 'mousedown', 'mouseup', 'auxclick', 'dblclick', 'click'];

/** A click counts as Enter on what it hit. Moving the focus with Tab points too. */
export function takePointer(
  geometry: Geometry,
  host: Element,
  handlers: PointingHandlers,
  signal: AbortSignal,
): void {
  let current = NO_NODE;
  const point = (event: Event): void => {
    const id = geometry.idOn(event.composedPath());
    if (id !== current && id !== NO_NODE) handlers.point((current = id));
  };
  const listen = (type: string, listener: (event: Event) => void): void => {
    const unlessOnOverlay = (event: Event): void => {
      if (event.isTrusted && !event.composedPath().includes(host)) listener(event);
    };
    for (const view of windows) view.addEventListener(type, unlessOnOverlay, { capture: true, signal });
  };
  const windows = geometry.windows();
  listen('pointermove', point);
  listen('focusin', point);
  for (const type of SILENCED) {
    listen(type, (event) => {
      silence(event);
      if (type !== 'click') return;
      point(event);
      handlers.press('Enter');
    });
  }
  listen('keydown', (event) => {
    const key = PICKER_KEYS.find((each) => each === (event as KeyboardEvent).key);
    // Escape is the session's, which hears it on the overlay too.
    if (!key || key === 'Escape') return;
    silence(event);
    handlers.press(key);
  });
}

export function silence(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}
