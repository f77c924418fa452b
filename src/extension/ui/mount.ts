import { type JSX, render } from 'preact';
import { t } from '../text.ts';

/** Draws a view into its page, in the language and direction of its texts. */
export function mount(view: JSX.Element): void {
  // A translation gives its own tag and direction for these two.
  Object.assign(document.documentElement, { lang: t('en'), dir: t('ltr') });
  render(view, document.body);
}
