// Saved wrappers and drafts. Their rules are stored as the wrapper file writes them, so one format is kept up.
import * as v from 'valibot';
import { checked } from '../../core/json.ts';
import { type Lesson, LessonSchema, type Teaching } from '../../core/teaching/teaching.ts';
import { fieldsFromJson, fieldsToJson, wrapperFromJson, wrapperToJson } from '../../core/wrappers/file.ts';
import type { Wrapper } from '../../core/wrappers/wrapper.ts';
import { database } from './database.ts';

export interface Version {
  wrapper: Wrapper;
  manual: string[];
  lessons: Lesson[];
  /** In milliseconds since 1970. */
  savedAt: number;
  isRepair?: boolean;
}

export interface SavedWrapper extends Version {
  id: string;
  /** Oldest first. */
  earlier: Version[];
}

/** Years of redesigns and edits, and a bound on the example pages that they hold on to. */
const MAX_EARLIER = 30;

/** Work in progress on one site. `id` is that of the wrapper that it becomes, or edits. */
export interface Draft {
  id: string;
  name: string;
  teaching: Teaching;
  /** The earlier states, for undo, oldest first. */
  past: Teaching[];
  /** The key of a field that a repair could not find, to ask about first. */
  asks?: string;
}

const lessons = { manual: v.array(v.string()), lessons: v.array(LessonSchema) };

const VersionSchema = v.object({
  wrapper: v.pipe(v.unknown(), v.transform(wrapperFromJson)),
  ...lessons,
  savedAt: v.number(),
  isRepair: v.optional(v.boolean()),
});
const SavedSchema = v.object({
  ...VersionSchema.entries,
  id: v.string(),
  earlier: v.optional(v.array(VersionSchema), []),
});
const TeachingSchema = v.object({ fields: v.pipe(v.unknown(), v.transform(fieldsFromJson)), ...lessons });
export const DraftSchema = v.object({
  id: v.string(),
  name: v.string(),
  teaching: TeachingSchema,
  past: v.array(TeachingSchema),
  asks: v.optional(v.string()),
});

export function savedFromRecord(record: unknown): SavedWrapper {
  return checked(SavedSchema, record);
}

function savedToRecord(saved: SavedWrapper): object {
  const recordOf = (version: Version): object => ({ ...version, wrapper: wrapperToJson(version.wrapper) });
  return { ...recordOf(saved), earlier: saved.earlier.map(recordOf) };
}

/** The most recently saved first. */
export async function listWrappers(): Promise<SavedWrapper[]> {
  return (await (await database()).getAll('wrappers'))
    .map(savedFromRecord)
    .toSorted((a, b) => b.savedAt - a.savedAt);
}

export async function readSavedWrapper(id: string): Promise<SavedWrapper | undefined> {
  const record = await (await database()).get('wrappers', id);
  return record === undefined ? undefined : savedFromRecord(record);
}

export async function saveWrapper(saved: SavedWrapper): Promise<void> {
  await (await database()).put('wrappers', savedToRecord(saved), saved.id);
}

async function changeSaved(
  id: string,
  change: (old: SavedWrapper | undefined) => SavedWrapper | undefined,
): Promise<void> {
  const { store, done } = (await database()).transaction('wrappers', 'readwrite');
  const record = await store.get(id);
  const changed = change(record === undefined ? undefined : savedFromRecord(record));
  await Promise.all([changed && store.put(savedToRecord(changed), id), done]);
}

function versionOf({ wrapper, manual, lessons: taught, savedAt, isRepair }: Version): Version {
  return { wrapper, manual, lessons: taught, savedAt, isRepair };
}

/** Whatever was saved under this id becomes an earlier version. */
export function saveVersion(id: string, version: Omit<Version, 'savedAt'>): Promise<void> {
  return changeSaved(id, (old) => ({
    ...versionOf({ ...version, savedAt: Date.now() }),
    id,
    earlier: old ? [...old.earlier, versionOf(old)].slice(-MAX_EARLIER) : [],
  }));
}

/** After a healthy run. It is dropped if the wrapper has been changed meanwhile. */
export function saveProfile({ id, savedAt }: SavedWrapper, profile: Wrapper['profile']): Promise<void> {
  return changeSaved(id, (old) =>
    old?.savedAt === savedAt ? { ...old, wrapper: { ...old.wrapper, profile } } : undefined,
  );
}

/** Its example pages stay until the next sweep, so that this can be undone. */
export async function deleteWrapper(id: string): Promise<void> {
  await (await database()).delete('wrappers', id);
}

export async function readDraft(site: string): Promise<Draft | undefined> {
  const record = await (await database()).get('drafts', site);
  return record === undefined ? undefined : checked(DraftSchema, record);
}

export async function writeDraft(site: string, draft: Draft | undefined): Promise<void> {
  const open = await database();
  const recordOf = (teaching: Teaching): object => ({ ...teaching, fields: fieldsToJson(teaching.fields) });
  if (draft)
    await open.put(
      'drafts',
      { ...draft, teaching: recordOf(draft.teaching), past: draft.past.map(recordOf) },
      site,
    );
  else await open.delete('drafts', site);
}

/** Drops the example pages that nothing refers to any more. */
export async function sweepExamples(): Promise<void> {
  const transaction = (await database()).transaction(['wrappers', 'drafts', 'examplePages'], 'readwrite');
  const saved = (await transaction.objectStore('wrappers').getAll()).map(savedFromRecord);
  const drafts = (await transaction.objectStore('drafts').getAll()).map((record) =>
    checked(DraftSchema, record),
  );
  const used = new Set(
    [
      ...saved,
      ...saved.flatMap(({ earlier }) => earlier),
      ...drafts.flatMap(({ teaching, past }) => [teaching, ...past]),
    ].flatMap((each) => each.lessons.map(({ page }) => page)),
  );
  const pages = transaction.objectStore('examplePages');
  await Promise.all(
    (await pages.getAllKeys()).filter((key) => !used.has(key)).map((key) => pages.delete(key)),
  );
  await transaction.done;
}
