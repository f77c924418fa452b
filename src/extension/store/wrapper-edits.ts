import { haveSameRules, mergeEdits, type EditableWrapper } from '../../core/wrappers/training/merging.ts';
import type { Transaction } from './database.ts';
import { getDraftTraining } from './drafts.ts';
import { type NewVersion, saveVersion } from './wrappers.ts';

/** Saves what the user changed from `base` onto the wrapper as it is now, which another view may have changed too. */
export function saveChanges(
  id: string,
  base: EditableWrapper | undefined,
  changed: NewVersion,
  transaction?: Transaction,
): Promise<void> {
  const versionFrom = (current: NewVersion | undefined): NewVersion => {
    if (!current || !base) return changed;
    const { manual, lessons, ...merged } = mergeEdits(
      base,
      getDraftTraining(changed),
      getDraftTraining(current),
    );
    // A profile describes what certain rules gave. Where neither side's fits, the next healthy page starts one.
    const profile = [changed, current].find(({ wrapper }) => haveSameRules(wrapper.fields, merged.fields))
      ?.wrapper.profile;
    return { ...changed, wrapper: { ...changed.wrapper, ...merged, profile }, manual, lessons };
  };
  return saveVersion(id, versionFrom, transaction);
}
