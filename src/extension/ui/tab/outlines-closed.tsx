import type { JSX } from 'preact';
import { t } from '../../text.ts';
import type { TabLink } from './tab-link.ts';
import { Notice } from '../components/notice.tsx';

/** Replaces a view that needs the page itself, which cannot be captured once its outlines are closed. */
export function OutlinesClosed({ link, text }: { link: TabLink; text?: string }): JSX.Element {
  return (
    <Notice icon="pick" title={t('The outlines are closed.')} text={text}>
      <button class="primary" onClick={() => void link.rescan()}>
        {t('Show them again')}
      </button>
    </Notice>
  );
}
