// Saved wrappers and drafts. Their rules are stored as the wrapper file writes them, so one format is kept up.
import * as v from 'valibot';
import { checked } from '../../core/json.ts';
import { LessonSchema, type Lesson, type Teaching } from '../../core/teaching/teaching.ts';
import { fieldsFromJson, fieldsToJson, wrapperFromJson, wrapperToJson } from '../../core/wrappers/file.ts';
import type { Wrapper } from '../../core/wrappers/wrapper.ts';
import { database } from './database.ts';

export interface SavedWrapper {
  id: string;
  wrapper: Wrapper;
  manual: string[];
  lessons: Lesson[];
  /** In milliseconds since 1970. */
  savedAt: number;
}

/** Work in progress on one site. `id` is that of the wrapper that it becomes, or edits. */
export interface Draft {
  id: string;
  name: string;
  teaching: Teaching;
  /** The earlier states, for undo, oldest first. */
  past: Teaching[];
}

const lessons = { manual: v.array(v.string()), lessons: v.array(LessonSchema) };

const SavedSchema = v.object({
  id: v.string(),
  wrapper: v.pipe(v.unknown(), v.transform(wrapperFromJson)),
  ...lessons,
  savedAt: v.number(),
});
const TeachingSchema = v.object({ fields: v.pipe(v.unknown(), v.transform(fieldsFromJson)), ...lessons });
export const DraftSchema = v.object({
  id: v.string(),
  name: v.string(),
  teaching: TeachingSchema,
  past: v.array(TeachingSchema),
});

export function savedFromRecord(record: unknown): SavedWrapper {
  return checked(SavedSchema, record);
}

export function savedToRecord(saved: SavedWrapper): object {
  return { ...saved, wrapper: wrapperToJson(saved.wrapper) };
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
    [...saved, ...drafts.flatMap(({ teaching, past }) => [teaching, ...past])].flatMap((each) =>
      each.lessons.map(({ page }) => page),
    ),
  );
  const pages = transaction.objectStore('examplePages');
  await Promise.all(
    (await pages.getAllKeys()).filter((key) => !used.has(key)).map((key) => pages.delete(key)),
  );
  await transaction.done;
}
