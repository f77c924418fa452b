// What the popup and the side panel both show.
import type { JSX } from 'preact';
import { t } from '../text.ts';
import { IconButton } from './components/buttons.tsx';
import { Notice } from './components/notice.tsx';
import { Toasts } from './components/toasts.tsx';
import { DataView } from './data/data-view.tsx';
import { Unreadable } from './data/unreadable.tsx';
import type { TabLink } from './tab-link.ts';
import './styles/base.css';
import './styles/app.css';

interface Props {
  link: TabLink;
  /** Absent in the side panel. */
  onDock?: () => void;
}

export function App({ link, onDock }: Props): JSX.Element {
  return (
    <>
      <header class="masthead">
        <img src="/icons/48.png" alt="" width={20} height={20} />
        <h1>Gleaner</h1>
        <IconButton icon="refresh" label={t('Read the page again')} onClick={() => void link.rescan()} />
        {onDock && (
          <IconButton icon="dock" label={t('Dock in the side panel')} text={t('Dock')} onClick={onDock} />
        )}
      </header>
      <main>
        <Content link={link} onDock={onDock} />
      </main>
      <Toasts />
    </>
  );
}

function Content({ link, onDock }: Props): JSX.Element {
  const state = link.state.value;
  if (state.status === 'working') return <Notice icon="working" title={t('Reading the page…')} />;
  if (state.status === 'unreadable') return <Unreadable obstacle={state.obstacle} isDocked={!onDock} />;
  if (state.status === 'failed')
    return <Notice icon="warning" title={t('This page could not be read')} text={state.reason} />;
  return <DataView link={link} findings={state.findings} onDock={onDock} />;
}
