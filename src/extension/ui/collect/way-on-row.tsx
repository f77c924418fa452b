// The way to the next page that was found, and a button to point at another.

import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { shorten } from '../../../core/page/text.ts';
import { t } from '../../text.ts';
import { PickButton } from '../tab/pick-button.tsx';
import { TabLink } from '../tab/tab-link.ts';
import type { ListingSetUp } from '../worker/collect-jobs.ts';

interface WayOnRowProps {
  link: TabLink;
  onDock?: () => void;
  listing: ListingSetUp;
}

/** A control's words fit in the row up to this length. */
const MAX_LABEL_LENGTH = 24;

export function WayOnRow({ link, onDock, listing: { way } }: WayOnRowProps): JSX.Element {
  const label = shorten(way?.label || '›', MAX_LABEL_LENGTH);
  const texts = {
    link: t('The link “{label}”', { label }),
    button: t('The button “{label}”', { label }),
    more: t('The button “{label}”, again and again', { label }),
  };
  useEffect(() => link.send({ type: 'spotlight', places: way ? [way.place] : [] }), [way]);
  return (
    <div class="row">
      <span class="count lead">{t('Next page')}</span>
      {way ? (
        <button
          type="button"
          class="chip"
          title={t('Show it on the page')}
          onClick={() => link.send({ type: 'spotlight', places: [way.place], reveal: true })}
        >
          <bdi>{texts[way.kind]}</bdi>
          {way.pagesLeft > 1 && (
            <span class="count">{t('{count} pages or more', { count: way.pagesLeft })}</span>
          )}
        </button>
      ) : (
        <span>{t('None was found, so Gleaner will scroll.')}</span>
      )}
      <PickButton
        link={link}
        mode="control"
        label={way ? t('Point at another') : t('Point at it')}
        onDock={onDock}
        class="quiet"
      />
    </div>
  );
}
