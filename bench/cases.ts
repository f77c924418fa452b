import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import * as v from 'valibot';
import { decodeHtml } from '../src/capture/decode.ts';
import { InputError } from '../src/core/errors.ts';

export interface CaseFolder<Truth> {
  id: string;
  truth: Truth;
  /** Its pages, by name. */
  files: string[];
  /** One of its gzipped pages, by a name with or without `.gz`. */
  html(file: string): string;
}

/** The cases of one suite of a corpus. `folder` may also be the suite's own. */
export function readCases<Truth>(
  folder: string,
  suite: string,
  schema: v.GenericSchema<unknown, Truth>,
): CaseFolder<Truth>[] {
  const root = existsSync(join(folder, suite)) ? join(folder, suite) : folder;
  const ids = existsSync(root)
    ? readdirSync(root).filter((id) => existsSync(join(root, id, 'truth.json')))
    : [];
  if (ids.length === 0) throw new InputError(`${folder} holds no ${suite} cases: folders with a truth.json.`);
  return ids.toSorted().map((id) => {
    const truth = v.safeParse(schema, JSON.parse(readFileSync(join(root, id, 'truth.json'), 'utf8')));
    if (!truth.success) throw new InputError(`${id}/truth.json: ${v.summarize(truth.issues)}`);
    const html = (file: string): string =>
      decodeHtml(gunzipSync(readFileSync(join(root, id, `${file.replace(/\.gz$/, '')}.gz`))));
    return {
      id,
      truth: truth.output,
      files: readdirSync(join(root, id))
        .filter((file) => file.endsWith('.gz'))
        .toSorted(),
      html,
    };
  });
}
