// This is the entry point of the options page, which shows everything that Gleaner stores.
import type { JSX } from 'preact';
import { askBackground } from '../ask-background.ts';
import { t } from '../text.ts';
import { ErrorBoundary } from './components/error-boundary.tsx';
import { Tabs } from './components/tabs.tsx';
import { Toasts } from './components/toasts.tsx';
import { Attention } from './dashboard/attention.tsx';
import { CollectionForm } from './dashboard/collection-form.tsx';
import { CollectionList } from './dashboard/collection-list.tsx';
import { CollectionPage } from './dashboard/collection-page.tsx';
import { HistoryList } from './dashboard/history-list.tsx';
import { Inbox } from './dashboard/inbox.tsx';
import { PageHistory } from './dashboard/page-history.tsx';
import { navigate, route } from './dashboard/route.ts';
import { SettingsPage } from './dashboard/settings-page.tsx';
import { WatchList } from './dashboard/watch-list.tsx';
import { WatchTable } from './dashboard/watch-table.tsx';
import { Welcome } from './dashboard/welcome.tsx';
import { WrapperEditor } from './dashboard/wrapper-editor.tsx';
import { WrapperList } from './dashboard/wrapper-list.tsx';
import { mount } from './mount.ts';
import './styles/base.css';
import './styles/dashboard.css';

/** Each section shows a list, or the page of one item if the address names it. */
const SECTIONS = {
  watches: (id?: string) => <WatchList editing={id} />,
  table: (id = '') => <WatchTable key={id} id={id} />,
  inbox: () => <Inbox />,
  collections: (id?: string) =>
    id === 'new' ? <CollectionForm /> : id ? <CollectionPage key={id} id={id} /> : <CollectionList />,
  history: (url?: string) => (url ? <PageHistory key={url} url={url} /> : <HistoryList />),
  settings: () => <SettingsPage />,
  welcome: () => <Welcome />,
  wrappers: (id?: string) => (id ? <WrapperEditor key={id} id={id} /> : <WrapperList />),
};

function Dashboard(): JSX.Element {
  const [name, id] = route.value;
  const section =
    (Object.keys(SECTIONS) as (keyof typeof SECTIONS)[]).find((each) => each === name) ?? 'watches';
  return (
    <>
      <header class="banner">
        <img src="/icons/48.png" alt="" width={24} height={24} />
        <h1>Gleaner</h1>
        <Tabs
          tabs={{
            watches: t('Watches'),
            inbox: t('Inbox'),
            collections: t('Collections'),
            history: t('History'),
            wrappers: t('Wrappers'),
            settings: t('Settings'),
            welcome: t('Get started'),
          }}
          current={section === 'table' ? 'watches' : section}
          onChoose={navigate}
        />
      </header>
      <main class="sheet">
        <Attention />
        <ErrorBoundary key={section === 'watches' ? section : `${section} ${id}`}>
          {SECTIONS[section](id)}
        </ErrorBoundary>
      </main>
      <Toasts />
    </>
  );
}

mount(<Dashboard />);
// Opening the dashboard restarts the scheduler, in case the browser has lost its alarm.
askBackground({ type: 'reconcile' }).catch(console.error);
