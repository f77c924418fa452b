// The status bar at the bottom of the page says what is outlined, and has the next actions and a close button.
import { t } from '../text.ts';
import { createElement, type Overlay } from './overlay.ts';

export interface BarContent {
  title: string;
  detail?: string;
  actions?: { label: string; isMain?: boolean; run: () => void }[];
}

export class StatusBar {
  private readonly status = createElement('div', 'status');
  private readonly actions = createElement('div', 'actions');

  constructor(overlay: Overlay, onClose: () => void) {
    const bar = createElement('div', 'bar');
    const close = createButton('close', '✕', onClose);
    close.title = close.ariaLabel = t('Close Gleaner (Esc)');
    [bar.role, bar.ariaLabel, this.status.role] = ['toolbar', 'Gleaner', 'status'];
    bar.append(this.status, this.actions, close);
    overlay.layer.append(bar);
  }

  show({ title, detail = '', actions = [] }: BarContent): void {
    if (this.status.textContent !== title + detail)
      this.status.replaceChildren(
        createElement('bdi', 'title', title),
        createElement('span', 'detail', detail),
      );
    // Replacing a button under the pointer would swallow its click.
    if (this.actions.textContent === actions.map(({ label }) => label).join('')) return;
    this.actions.replaceChildren(
      ...actions.map(({ label, isMain, run }) => createButton(isMain ? 'main' : '', label, run)),
    );
  }
}

function createButton(className: string, label: string, run: () => void): HTMLButtonElement {
  const made = createElement('button', className, label);
  made.addEventListener('click', (event) => {
    event.stopPropagation();
    run();
  });
  return made;
}
