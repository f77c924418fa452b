import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { messageOf } from '../../../core/errors.ts';
import { Icon } from './icon.tsx';
import { toast } from './toasts.tsx';

interface FileButtonProps {
  label: string;
  accept: string;
  multiple?: boolean;
  onFile: (bytes: Uint8Array) => Promise<void>;
}

/** Lets the user open files. A file that fails is named in a toast, and does not stop the others. */
export function FileButton({ label, accept, multiple, onFile }: FileButtonProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const open = async (chooser: HTMLInputElement): Promise<void> => {
    const failures: string[] = [];
    for (const file of chooser.files ?? []) {
      await file
        .arrayBuffer()
        .then((buffer) => onFile(new Uint8Array(buffer)))
        .catch((error: unknown) => failures.push(`${file.name}: ${messageOf(error)}`));
    }
    chooser.value = '';
    if (failures.length > 0) toast(failures.join(' '), { isFailure: true });
  };
  return (
    <>
      <button onClick={() => input.current?.click()}>
        <Icon name="upload" />
        {label}
      </button>
      <input
        ref={input}
        type="file"
        accept={accept}
        multiple={multiple}
        aria-label={label}
        hidden
        onChange={({ currentTarget }) => void open(currentTarget)}
      />
    </>
  );
}
