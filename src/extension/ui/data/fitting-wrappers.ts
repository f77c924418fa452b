import { matchesPattern } from '../../../core/wrappers/url-pattern.ts';
import type { Findings } from '../../messages.ts';
import { listWrappers, saveProfile, type SavedWrapper } from '../../store/wrappers.ts';
import { openPage } from '../tab/open-page.ts';
import type { TabLink } from '../tab/tab-link.ts';
import { inWorker } from '../worker/client.ts';
import type { WrapperInspection } from '../worker/repair-tasks.ts';

export interface AppliedWrapper extends WrapperInspection {
  saved: SavedWrapper;
}

/** Applies the saved wrappers that match the page's address. Those that find records come first. */
export async function applyWrappers(link: TabLink, findings: Findings): Promise<AppliedWrapper[]> {
  const matching = (await listWrappers()).filter(({ wrapper }) =>
    matchesPattern(wrapper.pattern, findings.url),
  );
  const open = matching.length > 0 ? await openPage(link, findings) : undefined;
  if (!open) return [];
  const applied = await Promise.all(
    matching.map(async (saved) => ({ saved, ...(await inWorker('inspect', saved.wrapper, open.key)) })),
  );
  if (link.tab?.incognito === false)
    for (const { saved, profile } of applied) if (profile) await saveProfile(saved, profile);
  return applied.toSorted(
    (a, b) => Math.sign(b.preview.table.rowCount) - Math.sign(a.preview.table.rowCount),
  );
}
