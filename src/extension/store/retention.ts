// Keeps the saved versions within the user's limits.
import { sumOf } from '../../core/iterables.ts';
import { readSettings, type Settings } from './settings.ts';
import { changeHistory, histories, type History, type PageVersion } from './versions.ts';

export function bytesOf({ versions }: History): number {
  return sumOf([...new Map(versions.map(({ key, bytes }) => [key, bytes])).values()], (bytes) => bytes);
}

/** Lists them oldest first, without pinned versions, the latest, or one that a comparison starts from. */
function droppable({ versions, seen, lookedAt }: History): PageVersion[] {
  const needed = [seen, lookedAt].map((key) => versions.findLast((version) => version.key === key));
  const latest = (['live', 'html'] as const).map((source) =>
    versions.findLast((version) => version.source === source),
  );
  return versions.filter(
    (version) => !version.isPinned && !needed.includes(version) && !latest.includes(version),
  );
}

export function trimVersions(history: History, count: number): History {
  const dropped = new Set(droppable(history).slice(0, Math.max(0, history.versions.length - count)));
  return { ...history, versions: history.versions.filter((version) => !dropped.has(version)) };
}

type Limits = Pick<Settings, 'versionsPerPage' | 'megabytes'>;

/** Returns what drops a history's oldest versions, so far that all the histories together fit the limits. */
function trimmerFor(
  all: readonly History[],
  { versionsPerPage, megabytes }: Limits,
): (history: History) => History {
  let excess = sumOf(all, (history) => bytesOf(trimVersions(history, versionsPerPage))) - megabytes * 1e6;
  let cutoff = -Infinity;
  for (const { at, bytes } of all
    .flatMap((history) => droppable(trimVersions(history, versionsPerPage)))
    .toSorted((a, b) => a.at - b.at)) {
    if (excess <= 0) break;
    [excess, cutoff] = [excess - bytes, at];
  }
  return (history: History): History => {
    const old = new Set(droppable(history).filter(({ at }) => at <= cutoff));
    return trimVersions(
      { ...history, versions: history.versions.filter((version) => !old.has(version)) },
      versionsPerPage,
    );
  };
}

/** How many saved versions these limits would delete. */
export async function countExcessVersions(limits: Limits): Promise<number> {
  const all = await histories.list();
  const trim = trimmerFor(all, limits);
  return sumOf(all, (history) => history.versions.length - trim(history).versions.length);
}

export async function enforceLimits(): Promise<void> {
  const all = await histories.list();
  const trim = trimmerFor(all, await readSettings());
  for (const history of all)
    if (trim(history).versions.length < history.versions.length) await changeHistory(history.url, trim);
}
