// A subject as it is stored, with its wrappers as the wrapper file writes them.
import * as v from 'valibot';
import { wrapperFromJson, wrapperToJson } from '../../core/wrappers/file.ts';
import type { Wrapper } from '../../core/wrappers/model/wrapper.ts';
import type { Subject } from './subject.ts';

export const StoredSubjectSchema = v.variant('kind', [
  v.object({ kind: v.literal('page') }),
  v.object({
    kind: v.picklist(['part', 'records']),
    wrapper: v.unknown(),
    earlier: v.optional(v.array(v.unknown())),
    isFixed: v.optional(v.boolean()),
  }),
]);

export type StoredSubject = v.InferOutput<typeof StoredSubjectSchema>;

export function subjectOf({ subject }: { subject: StoredSubject }): Subject {
  return subject.kind === 'page'
    ? subject
    : {
        ...subject,
        wrapper: wrapperFromJson(subject.wrapper),
        earlier: subject.earlier?.map(wrapperFromJson),
      };
}

export function storedSubject(subject: Subject): StoredSubject {
  const plain = (wrapper: Wrapper): unknown => JSON.parse(JSON.stringify(wrapperToJson(wrapper)));
  return subject.kind === 'page'
    ? subject
    : { ...subject, wrapper: plain(subject.wrapper), earlier: subject.earlier?.map(plain) };
}
