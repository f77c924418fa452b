// Applies the user's choice of columns to the wrapper that they came from.

import type { FieldProfile } from './model/profile.ts';
import { shownColumns, type Table } from '../tables/table.ts';
import { type FieldPath, keyOfPath } from './model/catalog.ts';
import { getOwn } from './model/labels.ts';
import type { Field, Wrapper } from './model/wrapper.ts';

/** Keeps the value fields that the table shows, under their names there, and the profile of each. */
export function keepShownColumns(table: Table, wrapper: Wrapper): Wrapper {
  const names = new Map(shownColumns(table).map(({ key, name }) => [key, name]));
  const profiles: Record<string, FieldProfile> = {};
  const keep = (fields: readonly Field[], above: FieldPath): Field[] =>
    fields.flatMap((field): Field[] => {
      const path = [...above, field.name];
      const name = field.type === 'list' ? field.name : names.get(keyOfPath(path));
      const kept =
        name === undefined
          ? undefined
          : field.type === 'list'
            ? { ...field, fields: keep(field.fields, path) }
            : { ...field, name };
      if (!kept || (kept.type === 'list' && kept.fields.length === 0)) return [];
      const profile = getOwn(wrapper.profile?.fields, keyOfPath(path));
      if (profile) profiles[keyOfPath([...above, kept.name])] = profile;
      return [kept];
    });
  return {
    ...wrapper,
    fields: keep(wrapper.fields, []),
    profile: wrapper.profile && { ...wrapper.profile, fields: profiles },
  };
}
