// Exporting and importing a saved wrapper.
import * as v from 'valibot';
import { InputError } from '../../core/errors.ts';
import { checked, parseJson } from '../../core/json.ts';
import { withoutExamples } from '../../core/maintenance/profile/profile.ts';
import { parsePage } from '../../core/page/schema.ts';
import { fitsPage } from '../../core/teaching/labelling.ts';
import { LessonSchema } from '../../core/teaching/teaching.ts';
import { wrapperFromJson, wrapperToJson, writeWrapper } from '../../core/wrappers/file.ts';
import { keyOfExample, readExample, writeExample } from './example-pages.ts';
import { saveWrapper, type SavedWrapper } from './wrappers.ts';

const ExamplesSchema = v.object({
  examples: v.optional(
    v.array(v.object({ ...LessonSchema.entries, page: v.pipe(v.unknown(), v.transform(parsePage)) })),
    [],
  ),
});

/** Example pages may hold private things, so they go along only if asked for. */
export async function exportWrapper(
  { wrapper, lessons }: SavedWrapper,
  withExamples: boolean,
): Promise<string> {
  if (!withExamples)
    return writeWrapper({ ...wrapper, profile: wrapper.profile && withoutExamples(wrapper.profile) });
  const examples = await Promise.all(
    lessons.map(async (lesson) => ({ ...lesson, page: await readExample(lesson.page) })),
  );
  return `${JSON.stringify({ ...wrapperToJson(wrapper), examples })}\n`;
}

/** Always as a new wrapper, so that an import replaces nothing. */
export async function importWrapper(bytes: Uint8Array): Promise<SavedWrapper> {
  const json = parseJson(bytes);
  const wrapper = wrapperFromJson(json);
  const { examples } = checked(ExamplesSchema, json);
  if (!examples.every(({ page, labelled }) => fitsPage(labelled, page)))
    throw new InputError('An example has labels that lie outside its page.');
  const lessons = await Promise.all(
    examples.map(async (example) => {
      const key = await keyOfExample(example.page);
      await writeExample(key, example.page);
      return { ...example, page: key };
    }),
  );
  const saved = { id: crypto.randomUUID(), wrapper, manual: [], lessons, savedAt: Date.now(), earlier: [] };
  await saveWrapper(saved);
  return saved;
}
