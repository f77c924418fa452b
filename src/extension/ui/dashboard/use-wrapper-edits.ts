// Keeps unsaved edits to wrappers, and merges them into the stored wrapper, which may change meanwhile.
import { signal } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import { haveSameRules, mergeEdits, type EditableWrapper } from '../../../core/wrappers/training/merging.ts';
import { getDraftTraining } from '../../store/drafts.ts';
import { saveChanges } from '../../store/wrapper-edits.ts';
import type { SavedWrapper } from '../../store/wrappers.ts';
import { inWorker } from '../worker/client.ts';

interface UnsavedEdits {
  base: EditableWrapper;
  mine: EditableWrapper;
}

/** Holds the edits by wrapper id. They outlive the editor, so that a visit to another section loses nothing. */
const unsaved = signal<Record<string, UnsavedEdits | undefined>>({});

addEventListener('beforeunload', (event) => {
  if (Object.values(unsaved.value).some(Boolean)) event.preventDefault();
});

interface WrapperEdits {
  edited: EditableWrapper;
  isUnsaved: boolean;
  change(edit: (old: EditableWrapper) => EditableWrapper): void;
  save(): Promise<void>;
  /** Discards the edits, and returns a function that restores them. */
  discard(): () => void;
}

export function useWrapperEdits(stored: SavedWrapper): WrapperEdits {
  const { id } = stored;
  const base = getDraftTraining(stored);
  const keep = (edits: UnsavedEdits | undefined): void =>
    void (unsaved.value = { ...unsaved.value, [id]: edits });
  // Several edits may come before the view is drawn again, so each reads the signal afresh.
  const current = (): EditableWrapper => {
    const edits = unsaved.value[id];
    // A wrapper that has been deleted meanwhile is saved again whole.
    return edits && stored.savedAt > 0 ? mergeEdits(edits.base, edits.mine, base) : (edits?.mine ?? base);
  };
  const edits = unsaved.value[id];
  return {
    edited: useMemo(current, [stored, edits]),
    isUnsaved: edits !== undefined,
    change: (edit) => keep({ base, mine: edit(current()) }),
    async save() {
      const { manual, lessons, ...parts } = current();
      const changed = { ...stored.wrapper, ...parts };
      const keys = lessons.map(({ page }) => page);
      const wrapper = haveSameRules(parts.fields, base.fields)
        ? changed
        : await inWorker('rebuildProfile', changed, keys);
      await saveChanges(id, base, { wrapper, manual, lessons });
      keep(undefined);
    },
    discard() {
      keep(undefined);
      return () => keep(edits);
    },
  };
}
