import type { ComponentChildren, JSX } from 'preact';

interface TabsProps<Tab extends string> {
  tabs: Record<Tab, ComponentChildren>;
  current: Tab;
  /** Needed where a page has two sets of tabs. */
  label?: string;
  onChoose: (tab: Tab) => void;
}

export function Tabs<Tab extends string>({ tabs, current, label, onChoose }: TabsProps<Tab>): JSX.Element {
  return (
    <nav class="tabs" aria-label={label}>
      {(Object.keys(tabs) as Tab[]).map((tab) => (
        <button key={tab} aria-current={tab === current ? 'page' : undefined} onClick={() => onChoose(tab)}>
          {tabs[tab]}
        </button>
      ))}
    </nav>
  );
}
