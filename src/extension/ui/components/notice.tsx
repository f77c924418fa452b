import type { ComponentChildren, JSX } from 'preact';
import { Icon, type IconName } from './icon.tsx';

interface NoticeProps {
  icon: IconName;
  title: string;
  text?: string;
  /** The children are the buttons for the user's next step. */
  children?: ComponentChildren;
}

/** Shows a view's empty, working or failed state. */
export function Notice({ icon, title, text, children }: NoticeProps): JSX.Element {
  return (
    <div class="notice" role="status">
      <Icon name={icon} />
      <h2>{title}</h2>
      {text && <p>{text}</p>}
      {children && <div class="row">{children}</div>}
    </div>
  );
}
