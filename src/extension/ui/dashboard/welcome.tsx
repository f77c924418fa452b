// The first run: three steps, each ticked once the user has done it.

import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { readSettings } from '../../store/settings.ts';
import { watches as allWatches } from '../../store/watches.ts';
import { listWrappers } from '../../store/wrappers.ts';
import { t } from '../../text.ts';
import { Icon, type IconName } from '../components/icon.tsx';
import { useLoaded } from '../hooks/use-loaded.ts';
import '../styles/welcome.css';

interface Step {
  icon: IconName;
  title: string;
  isDone: boolean | undefined;
  moves: string[];
}

async function achieved(): Promise<
  Record<'table' | 'wrapper' | 'watch' | 'isPinned', boolean> & { shortcut: string | undefined }
> {
  const [settings, wrappers, watches, toolbar, commands] = await Promise.all([
    readSettings(),
    listWrappers(),
    allWatches.list(),
    browser.action.getUserSettings(),
    browser.commands.getAll(),
  ]);
  return {
    table: settings.hasExported,
    wrapper: wrappers.length > 0,
    watch: watches.length > 0,
    isPinned: toolbar.isOnToolbar === true,
    shortcut: commands.find(({ shortcut }) => shortcut)?.shortcut,
  };
}

/** The browser does not say when the button is pinned, so that is looked at again whenever the user comes back. */
function useReturns(): number {
  const [count, setCount] = useState(0);
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['focus', 'visibilitychange'])
      addEventListener(type, () => setCount((old) => old + 1), { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return count;
}

export function Welcome(): JSX.Element {
  const done = useLoaded(achieved, [useReturns()], { follows: ['settings', 'wrappers', 'watches'] });
  const steps: Step[] = [
    {
      icon: 'table',
      title: t('Get a table'),
      isDone: done?.table,
      moves: [
        t('In another tab, open a page with a list: a shop, search results, a job board.'),
        done?.shortcut
          ? t("Click Gleaner's toolbar button, or press {keys}.", { keys: done.shortcut })
          : t("Click Gleaner's toolbar button."),
        t('Click Export Excel. Collect all pages gets the rest of the listing.'),
      ],
    },
    {
      icon: 'edit',
      title: t('Teach it your fields'),
      isDone: done?.wrapper,
      moves: [
        t('On the same page, open Gleaner and choose Train.'),
        t('Keep a column, or select words in the record and name them.'),
        t(
          "Click Save wrapper. It then applies on the site's other pages, and can be repaired after a redesign.",
        ),
      ],
    },
    {
      icon: 'bell',
      title: t('Watch for changes'),
      isDone: done?.watch,
      moves: [
        t('Open Gleaner and choose Watch.'),
        t('Choose the list, a price or the whole page, and when to be told.'),
        t('Click Start watching, and allow Gleaner to read that site.'),
      ],
    },
  ];
  return (
    <>
      <div class="greeting">
        <h2>{t('Welcome to Gleaner')}</h2>
        <p>
          {t(
            'Turn a web page into a table with one click, and know when it changes. Three steps show you how.',
          )}
        </p>
      </div>
      {done?.isPinned === false && (
        <p class="framed pin-hint">
          <Icon name="pin" />
          {t(
            'First pin Gleaner to the toolbar: click the puzzle piece beside the address bar, and then the pin.',
          )}
        </p>
      )}
      <ol class="steps">
        {steps.map(({ icon, title, isDone, moves }) => (
          <li key={title} class="framed padded">
            <div class="row">
              <Icon name={isDone ? 'check' : icon} />
              <h3 class="grows">{title}</h3>
              {isDone && <span class="status good">{t('Done')}</span>}
            </div>
            <ol>
              {moves.map((move) => (
                <li key={move}>{move}</li>
              ))}
            </ol>
          </li>
        ))}
      </ol>
      <p class="greeting count">
        {t('Everything stays in this browser. Gleaner reads a site only when you ask it to.')}
      </p>
    </>
  );
}
