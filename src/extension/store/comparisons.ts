// Compares stored versions, for the worker's marks and the views' lists alike.
import { diffWithOverrides, type Difference } from '../../core/changes/diff.ts';
import type { Page } from '../../core/page/page.ts';
import { matchesPattern } from '../../core/wrappers/url-pattern.ts';
import { readSnapshot, type History } from './versions.ts';
import { listWrappers } from './wrappers.ts';

/** So many earlier versions show what rotates; each costs a read. */
const HISTORY_LENGTH = 4;

export async function compareVersions(history: History, from: string, after: Page): Promise<Difference> {
  const like = history.versions.filter(({ source }) => source === after.source);
  const earlier = new Set(
    like
      .slice(
        0,
        Math.max(
          0,
          like.findLastIndex(({ key }) => key === from),
        ),
      )
      .map(({ key }) => key)
      .slice(-HISTORY_LENGTH),
  );
  const [before, ...older] = await Promise.all([from, ...earlier].map(readSnapshot));
  const wrapper = (await listWrappers()).find((saved) =>
    matchesPattern(saved.wrapper.pattern, after.url),
  )?.wrapper;
  return diffWithOverrides(before, after, { history: older, wrapper }, history.overrulings);
}
