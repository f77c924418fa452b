// Shows one page's versions on a timeline. The user can read one, compare two, or plot the page's figures over time.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { linkTo } from '../../dashboard-links.ts';
import { changeHistory, type History, readHistory } from '../../store/versions.ts';
import { counted, t, formatTime } from '../../text.ts';
import { Icon } from '../components/icon.tsx';
import { Notice } from '../components/notice.tsx';
import { Tabs } from '../components/tabs.tsx';
import { toast, toastFailure } from '../components/toasts.tsx';
import { useLoaded } from '../hooks/use-loaded.ts';
import { inWorker } from '../worker/client.ts';
import { Figures } from './figures.tsx';

type VersionViewMode = 'inline' | 'side-by-side' | 'read' | 'figures';

export function PageHistory({ url }: { url: string }): JSX.Element | null {
  const loaded = useLoaded(async () => ({ history: await readHistory(url) }), [url], {
    follows: ['histories'],
  });
  if (!loaded) return null;
  if (!loaded.history) return <Notice icon="history" title={t('No versions of this page are saved')} />;
  return (
    <Timeline history={loaded.history} change={(edit) => void changeHistory(url, edit).catch(toastFailure)} />
  );
}

function Timeline({
  history,
  change,
}: {
  history: History;
  change: (edit: (history: History) => History) => void;
}): JSX.Element {
  const { versions, overrulings } = history;
  // Versions come and go while this is open, so a choice is kept by its time and not by its place.
  const [times, setTimes] = useState<{ shown?: number; base?: number }>({});
  const indexAt = (time: number | undefined): number => versions.findIndex(({ at }) => at === time);
  const shown = indexAt(times.shown) < 0 ? versions.length - 1 : indexAt(times.shown);
  const chosenBase = indexAt(times.base);
  const [chosenMode, setMode] = useState<VersionViewMode>('inline');
  // A fetched page and a visited one hold different text, so only like is compared with like.
  const comparable = [...versions.keys()].filter(
    (index) => index !== shown && versions[index].source === versions[shown].source,
  );
  const base = comparable.includes(chosenBase)
    ? chosenBase
    : (comparable.findLast((index) => index < shown) ?? comparable.at(0));
  const mode = base === undefined && chosenMode !== 'figures' ? 'read' : chosenMode;
  const html = useLoaded(
    async () => {
      if (mode === 'figures') return undefined;
      if (mode === 'read' || base === undefined) return inWorker('renderVersion', versions[shown].key);
      return inWorker(
        'renderComparison',
        history,
        versions[Math.min(base, shown)].key,
        versions[Math.max(base, shown)].key,
        mode,
      );
    },
    [JSON.stringify([overrulings, versions[shown].key, base === undefined || versions[base].key]), mode],
    { fallback: undefined },
  );
  const verdicts = Object.keys(overrulings).length;
  const resetRules = (): void => {
    change((old) => ({ ...old, overrulings: {} }));
    toast(t('Noise rules reset'), {
      undo: () => change((old) => ({ ...old, overrulings: { ...overrulings, ...old.overrulings } })),
    });
  };
  const togglePin = (at: number): void =>
    change((old) => ({
      ...old,
      versions: old.versions.map((version) =>
        version.at === at ? { ...version, isPinned: !version.isPinned } : version,
      ),
    }));
  return (
    <>
      <div class="heading">
        <h2>
          <a href={linkTo('history')}>{t('History')}</a> › <bdi>{history.title || history.url}</bdi>
        </h2>
        {verdicts > 0 && (
          <button onClick={resetRules}>
            {counted(verdicts, 'Reset my noise rule', 'Reset my {count} noise rules')}
          </button>
        )}
        <a href={history.url} target="_blank" rel="noreferrer">
          {t('Open the page')}
        </a>
      </div>
      <div class="history">
        <ol class="timeline" aria-label={t('Versions')}>
          {[...versions.entries()].toReversed().map(([index, { at, key, isPinned, source }]) => (
            <li key={at} aria-current={index === shown}>
              <button class="quiet" onClick={() => setTimes({ ...times, shown: at })}>
                {formatTime(at)}
                <small>
                  {[source === 'html' && t('fetched'), key === history.seen && t('last seen')]
                    .filter(Boolean)
                    .join(' · ')}
                </small>
              </button>
              <button
                class="quiet square"
                aria-pressed={isPinned}
                aria-label={t('Keep this version for good')}
                title={t('Keep this version for good')}
                onClick={() => togglePin(at)}
              >
                <Icon name="pin" />
              </button>
            </li>
          ))}
        </ol>
        <section class="framed version">
          <div class="row">
            <Tabs<VersionViewMode>
              tabs={{
                inline: t('Inline'),
                'side-by-side': t('Side by side'),
                read: t('Read'),
                figures: t('Figures'),
              }}
              current={mode}
              label={t('Ways to see this version')}
              onChoose={setMode}
            />
            {base !== undefined && mode !== 'read' && mode !== 'figures' && (
              <select
                class="text-input"
                aria-label={t('Compare with')}
                value={base}
                onChange={({ currentTarget }) =>
                  setTimes({ ...times, base: versions[Number(currentTarget.value)].at })
                }
              >
                {comparable.toReversed().map((index) => (
                  <option key={index} value={index}>
                    {t('Against {time}', { time: formatTime(versions[index].at) })}
                  </option>
                ))}
              </select>
            )}
          </div>
          {mode === 'figures' ? (
            <Figures versions={versions.filter(({ source }) => source === versions[shown].source)} />
          ) : (
            html && (
              <iframe
                title={t('The saved page')}
                sandbox="allow-popups allow-popups-to-escape-sandbox"
                srcdoc={html}
              />
            )
          )}
        </section>
      </div>
    </>
  );
}
