// Keeps a watch's wrapper working: verifies it on each page, and repairs it when that is sure.
import type { RecordChanges } from '../../core/changes/records.ts';
import type { Trouble } from '../../core/wrappers/verification/error-pages.ts';
import { withProfile } from '../../core/wrappers/verification/profile/profiling.ts';
import { repair } from '../../core/wrappers/repair/repair.ts';
import { verify } from '../../core/wrappers/verification/verify.ts';
import type { Page } from '../../core/page/page.ts';
import { normalizeText } from '../../core/page/text.ts';
import { readAmount } from '../../core/values/amounts.ts';
import { spanIn } from './span.ts';
import { type Differences, type Reading, type Subject, textsOf } from './subject.ts';

/** `repaired` names the fields that got new rules. */
export type Upkeep = { subject: Subject; repaired?: string[] } | { trouble: Trouble };

/** Earlier wrappers that a watch keeps, for undoing. */
const MAX_EARLIER_WRAPPERS = 10;

export function upkeepOf(subject: Subject, page: Page): Upkeep {
  if (subject.kind === 'page') return { subject };
  const { wrapper, earlier = [], isFixed } = subject;
  const { pages } = spanIn(page);
  const reasons = pages.map((each) => verify(wrapper, each).reasons).find(({ length }) => length > 0);
  if (!reasons) return { subject };
  const result = isFixed ? undefined : repair(wrapper, pages);
  if (result?.status !== 'repaired')
    return {
      trouble: {
        status: 'broken',
        reason: reasons
          .slice(0, 3)
          .join(' ')
          .replace(/^part /, 'The watched part '),
      },
    };
  return {
    subject: {
      ...subject,
      wrapper: result.wrapper,
      earlier: [...earlier, wrapper].slice(-MAX_EARLIER_WRAPPERS),
    },
    repaired: result.fields.map((path) => path[path.length - 1]),
  };
}

/** After a healthy check, so that the profile follows the data. */
export function havingSeen(subject: Subject, page: Page): Subject {
  return subject.kind === 'page'
    ? subject
    : { ...subject, wrapper: withProfile(subject.wrapper, spanIn(page).pages) };
}

/** Goes back to the wrapper before the last repair, and makes no more repairs. */
export function withRepairUndone(subject: Subject): Subject {
  const wrapper = subject.kind === 'page' ? undefined : subject.earlier?.at(-1);
  return subject.kind === 'page' || !wrapper
    ? subject
    : { ...subject, wrapper, earlier: subject.earlier?.slice(0, -1), isFixed: true };
}

/** The baselines up to the last one that the wrapper can read: an undone repair leaves later ones that it cannot. */
export function readableAmong(subject: Subject, baselines: readonly Page[]): readonly Page[] {
  if (subject.kind === 'page' || subject.isFixed === undefined) return baselines;
  return baselines.slice(
    0,
    1 + baselines.findLastIndex((page) => verify(subject.wrapper, spanIn(page).pages[0]).healthy),
  );
}

function isSameValue(a: string, b: string): boolean {
  const [left, right] = [a, b].map((text) => readAmount(text, '.')?.value);
  return normalizeText(a) === normalizeText(b) || (left !== undefined && left === right);
}

/** What is left of the differences across a redesign, once the ways of writing and linking that came with it are set aside. */
export function withoutRedesign(
  { changes, records }: Differences,
  before: Reading,
  after: Reading,
): Differences {
  if (!records)
    return isSameValue(textsOf(before).join(' '), textsOf(after).join(' '))
      ? { changes: [], records }
      : { changes, records };
  const links = new Set(
    after
      .table()
      ?.columns.filter(({ kind }) => kind === 'link')
      .map(({ name }) => name),
  );
  const changed = records.changed
    .map((record) => ({
      ...record,
      changes: record.changes.filter(
        (change) => !links.has(change.field) && !isSameValue(change.before, change.after),
      ),
    }))
    .filter((record) => record.changes.length > 0);
  const kept: RecordChanges = { ...records, changed };
  const values = [
    ...[...kept.added, ...kept.removed].flatMap(({ fields }) => Object.values(fields)),
    ...changed.flatMap((record) => record.changes.map((change) => change.after)),
  ].filter(Boolean);
  return {
    records: kept,
    changes: changes.filter((change) =>
      values.some((value) => (change.after || change.before).includes(value)),
    ),
  };
}
