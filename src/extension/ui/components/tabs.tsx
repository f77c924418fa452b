import type { ComponentChildren, JSX } from 'preact';

interface TabsProps<Tab extends string> {
  tabs: Record<Tab, ComponentChildren>;
  current: Tab;
  /** A page with two sets of tabs needs a label to tell them apart. */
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
