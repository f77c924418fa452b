import { type JSX, render } from 'preact';
import { t } from '../text.ts';

/**
 * Many people double-click a button. The second click would do its work twice, or hit whatever has taken its place.
 * A button that steps through something says so with `data-repeats`.
 */
function ignoreSecondClick(event: MouseEvent): void {
  if (
    event.detail < 2 ||
    !(event.target instanceof Element) ||
    !event.target.closest('button:not([data-repeats])')
  )
    return;
  event.preventDefault();
  event.stopPropagation();
}

/** Draws a view into its page, in the language and direction of its texts. */
export function mount(view: JSX.Element): void {
  // A translation gives its own tag and direction for these two.
  Object.assign(document.documentElement, { lang: t('en'), dir: t('ltr') });
  document.addEventListener('click', ignoreSecondClick, { capture: true });
  render(view, document.body);
}
