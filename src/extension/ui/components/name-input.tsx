import type { JSX } from 'preact';

interface NameInputProps {
  name: string;
  label: string;
  onRename: (name: string) => void;
}

/** Edits a name in place. Enter or leaving the input keeps the edit. Escape or an empty name undoes it. */
export function NameInput({ name, label, onRename }: NameInputProps): JSX.Element {
  const commit = (input: HTMLInputElement): void => {
    const typed = input.value.trim();
    input.value = name;
    if (typed && typed !== name) onRename(typed);
  };
  const onKey = (event: KeyboardEvent, input: HTMLInputElement): void => {
    if (event.key !== 'Escape' || input.value === name) return;
    event.preventDefault();
    input.value = name;
  };
  return (
    <input
      class="name-input"
      dir="auto"
      value={name}
      aria-label={label}
      title={name}
      spellcheck={false}
      onFocus={({ currentTarget }) => currentTarget.select()}
      onChange={({ currentTarget }) => commit(currentTarget)}
      onKeyDown={(event) => onKey(event, event.currentTarget)}
    />
  );
}
