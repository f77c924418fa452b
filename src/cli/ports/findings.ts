// What checks have found, as the command line prints it.
import * as v from 'valibot';
import { toJson } from '../../core/export/formats.ts';
import type { JobEvent } from '../../jobs/model/alert.ts';
import type { JobState } from '../../jobs/model/job.ts';
import type { Comparison } from '../../jobs/model/ports.ts';
import { changeAsJson } from '../output/changes.ts';
import { plain } from '../output/terminal.ts';

/** These are stored as they will be printed, and never looked into. */
const PrintedSchema = v.array(v.unknown());

export const FindingSchema = v.object({
  changes: PrintedSchema,
  records: v.optional(v.object({ added: PrintedSchema, removed: PrintedSchema, changed: PrintedSchema })),
});

export type Finding = v.InferOutput<typeof FindingSchema>;

export function toFinding({ changes, records }: Comparison): Finding {
  return { changes: changes.map(changeAsJson), records };
}

export function formatAsText(url: string, events: readonly JobEvent[]): string {
  return events
    .flatMap(({ headline, details }) => [`${headline} · ${url}`, ...details.map((detail) => `  ${detail}`)])
    .map((line) => `${plain(line)}\n`)
    .join('');
}

/** A run prints one object, so findings that earlier runs could not print are joined to its own, oldest first. */
export function formatAsJson(
  url: string,
  state: JobState,
  events: readonly JobEvent[],
  findings: readonly Finding[],
): string {
  const [alerts, notices] = ['alert', 'notice'].map((kind) => events.filter((event) => event.kind === kind));
  const joinHeadlines = (some: JobEvent[]): string | undefined =>
    some.map(({ headline }) => headline).join('; ') || undefined;
  const records = findings.flatMap((finding) => finding.records ?? []);
  return `${toJson({
    page: url,
    state: state.status,
    alert: alerts.length > 0,
    summary: joinHeadlines(alerts),
    details: alerts.length > 0 ? alerts.flatMap(({ details }) => details) : undefined,
    changes: findings.flatMap(({ changes }) => changes),
    records: records[0] && {
      added: records.flatMap(({ added }) => added),
      removed: records.flatMap(({ removed }) => removed),
      changed: records.flatMap(({ changed }) => changed),
    },
    notice: joinHeadlines(notices),
    reason: state.reason || undefined,
    lastWorked: state.succeededAt === undefined ? undefined : new Date(state.succeededAt).toISOString(),
  })}\n`;
}
