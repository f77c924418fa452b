import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';
import { Icon, type IconName } from './icon.tsx';

interface IconButtonProps {
  icon: IconName;
  /** The label is the tooltip, and also the accessible name if there is no text. */
  label: string;
  text?: string;
  disabled?: boolean;
  /** With this set, each of several quick clicks counts. Otherwise a double click counts once. */
  repeats?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, text, disabled, repeats, onClick }: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={text ? 'quiet' : 'quiet square'}
      title={label}
      aria-label={text ? undefined : label}
      disabled={disabled}
      data-repeats={repeats}
      onClick={onClick}
    >
      <Icon name={icon} />
      {text}
    </button>
  );
}

interface FlyoutProps {
  class: string;
  label: string;
  /** This is the button's own content. */
  face: ComponentChildren;
  children: ComponentChildren;
}

/** A flyout keeps this many pixels from its button and from the window's edge. */
const GAP = 6;
/** No flyout is wider than this many pixels. */
const MAX_FLYOUT_WIDTH = 420;

/** Draws a button with a panel that opens beside it. The browser closes the panel on Escape or a click elsewhere. */
export function Flyout({ class: className, label, face, children }: FlyoutProps): JSX.Element {
  const id = useId();
  return (
    <>
      <button
        class={className}
        popovertarget={id}
        aria-label={className.includes('square') ? label : undefined}
        title={label}
        onClick={({ currentTarget }) => positionFlyout(id, currentTarget)}
      >
        {face}
      </button>
      <div id={id} class="flyout" popover="auto" role="group" aria-label={label}>
        {children}
      </div>
    </>
  );
}

/** Places a flyout towards the middle of the window, where there is most room. */
function positionFlyout(id: string, button: HTMLElement): void {
  const { top, bottom, left, right } = button.getBoundingClientRect();
  const opensUp = top > innerHeight / 2;
  const vertical = opensUp ? `bottom:${innerHeight - top + GAP}px` : `top:${bottom + GAP}px`;
  const horizontal =
    left > innerWidth / 2 && right > MAX_FLYOUT_WIDTH
      ? `right:${innerWidth - right}px`
      : `left:${Math.max(GAP, Math.min(left, innerWidth - MAX_FLYOUT_WIDTH))}px`;
  const room = (opensUp ? top : innerHeight - bottom) - 2 * GAP;
  const flyout = document.getElementById(id);
  if (flyout) flyout.style.cssText = `${vertical};${horizontal};max-height:${room}px`;
}

export function closeFlyoutAround(element: Element): void {
  element.closest<HTMLElement>('[popover]')?.hidePopover();
}

/** Guards an action that cannot be undone. The first click only shows what the second will do. */
export function ConfirmButton({
  label,
  warning,
  quiet,
  onConfirm,
}: {
  label: string;
  warning: string;
  quiet?: boolean;
  onConfirm: () => void;
}): JSX.Element {
  return (
    <Flyout class={quiet ? 'quiet' : ''} label={label} face={label}>
      <button
        class="quiet danger"
        onClick={({ currentTarget }) => {
          closeFlyoutAround(currentTarget);
          onConfirm();
        }}
      >
        <Icon name="trash" />
        {warning}
      </button>
    </Flyout>
  );
}
