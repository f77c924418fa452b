// Compares two versions of a page, and judges each difference real or noise.
import { linkOf } from '../page/addresses.ts';
import { targetOf } from './addresses.ts';
import type { Change, NoiseReason, NoiseOverrides } from './change.ts';
import { match, type Matching, type Pair } from './matching.ts';
import { editsBetween, reasonToIgnore } from './noise/edits.ts';
import { rotationsAmong } from './noise/rotation.ts';
import { spotOf } from './noise/surroundings.ts';
import { classifyBoilerplate } from '../page/boilerplate.ts';
import { isDateOrTime } from '../values/dates.ts';
import { isLine, findLineLabel, linesOf, type Line, type Outline } from '../page/outline.ts';

export interface CompareOptions {
  /** Versions before the old one. */
  history?: readonly Outline[];
  overrulings?: NoiseOverrides;
}

/** In the new page's order. */
export function compare(
  before: Outline,
  after: Outline,
  { history = [], overrulings = {} }: CompareOptions = {},
): Change[] {
  const matching = match(before, after);
  const changes = new Judge(before, after)
    .changesIn(matching)
    .toSorted((a, b) => a.line - b.line || Number(b.type === 'deletion') - Number(a.type === 'deletion'));
  const rotations = new Set(
    rotationsAmong(
      changes.filter(({ noise, link }) => !noise && !link),
      before,
      after,
      history,
    ),
  );
  const stamps = new Set(
    changes.flatMap(({ after, edits }) =>
      edits.filter(({ reason }) => reason === 'timestamp').map((edit) => after.slice(...edit.after)),
    ),
  );
  return changes.map((change) => {
    // A date that one line gives as the time of the update is that time wherever it stands alone.
    const own =
      change.reason ??
      (rotations.has(change)
        ? 'rotation'
        : change.type === 'change' && stamps.has(change.after)
          ? 'timestamp'
          : undefined);
    const verdict = Object.hasOwn(overrulings, change.spot) ? overrulings[change.spot] : undefined;
    const reason = verdict === 'always' ? undefined : verdict === 'ignore' ? 'ignored' : own;
    const edits =
      verdict === 'always' ? change.edits.map((edit) => ({ ...edit, reason: undefined })) : change.edits;
    return reason === change.reason && edits === change.edits
      ? change
      : { ...change, edits, reason, noise: reason !== undefined };
  });
}

class Judge {
  constructor(
    private readonly before: Outline,
    private readonly after: Outline,
  ) {}

  changesIn({ equal, edited, moved, added, deleted }: Matching): Change[] {
    const { before, after } = this;
    return [
      ...added.map(({ first }) => this.loneLine('addition', after, first, first)),
      ...deleted.map(([{ first }, place]) => this.loneLine('deletion', before, first, place)),
      ...edited.map(([a, b]) => this.changedLine(before.lines[a.first], after.lines[b.first])),
      ...equal.flatMap((pair) => this.changedLinks(pair)),
      ...moved.map(([a, b]) => this.changeOf('move', before.lines[a.first], after.lines[b.first], 'order')),
    ].filter(({ type, before: was, after: is }) => type === 'change' || /[\p{L}\p{N}\p{So}]/u.test(was + is));
  }

  private changeOf(
    type: Change['type'],
    old: Line | undefined,
    now: Line | undefined,
    reason: NoiseReason | undefined,
  ): Change {
    const spot = now ? spotOf(this.after, now) : old ? spotOf(this.before, old) : '';
    return {
      type,
      before: old?.text ?? '',
      after: now?.text ?? '',
      noise: reason !== undefined,
      reason,
      edits: [],
      line: now?.part.first ?? -1,
      oldLine: old?.part.first ?? -1,
      spot,
    };
  }

  private loneLine(type: 'addition' | 'deletion', outline: Outline, index: number, place: number): Change {
    const line = outline.lines[index];
    const reason =
      this.reasonAt(outline, line) ?? reasonToIgnore(line.text, outline.lines[index - 1]?.text ?? '');
    return {
      ...this.changeOf(
        type,
        type === 'deletion' ? line : undefined,
        type === 'addition' ? line : undefined,
        reason,
      ),
      line: place,
    };
  }

  private changedLine(old: Line, now: Line): Change {
    const edits = editsBetween(old.text, now.text, this.after.lines[now.part.first - 1]?.text);
    const isVolatile = edits.every((edit) => edit.reason);
    const link = isVolatile ? this.linkChange(old, now) : undefined;
    const ofText =
      isVolatile && !link ? (edits[0]?.reason ?? 'token') : isRank(old, now) ? 'order' : undefined;
    return {
      ...this.changeOf('change', old, now, ofText ?? this.reasonAt(this.after, now)),
      edits,
      link,
      label: findLineLabel(this.after, now),
    };
  }

  /** Equal text may still link elsewhere. */
  private changedLinks([a, b]: Pair): Change[] {
    if (a.linkHash === b.linkHash) return [];
    return linesOf(this.after, b).flatMap((now, offset) => {
      const old = this.before.lines[a.first + offset];
      const link = old.part.linkHash === now.part.linkHash ? undefined : this.linkChange(old, now);
      return link ? [{ ...this.changeOf('change', old, now, this.reasonAt(this.after, now)), link }] : [];
    });
  }

  /** A link that only appears or goes is a change of markup, and not of where anything leads. */
  private linkChange(old: Line, now: Line): Change['link'] {
    const [was, is] = [
      old.links.map((id) => linkOf(this.before.page, id)),
      now.links.map((id) => linkOf(this.after.page, id)),
    ];
    const written = [
      old.links.map((id) => this.before.page.nodes[id].attributes.href),
      now.links.map((id) => this.after.page.nodes[id].attributes.href),
    ];
    const at =
      was.length === is.length
        ? was.findIndex(
            (address, index) =>
              address &&
              is[index] &&
              written[0][index] !== written[1][index] &&
              targetOf(address) !== targetOf(is[index]),
          )
        : -1;
    return at < 0 ? undefined : { before: was[at], after: is[at] };
  }

  private reasonAt(outline: Outline, line: Line): NoiseReason | undefined {
    return classifyBoilerplate(outline, line, isDateOrTime(line.text));
  }
}

/** The number in front of a row, when that is only the row's place in its list. */
function isRank(old: Line, now: Line): boolean {
  return [old, now].every(({ text, part }) => {
    const row = part.parent;
    const isFirst = row?.first === part.first && !isLine(row);
    return (
      isFirst &&
      /^#?\d+\.?$/.test(text) &&
      (/\D/.test(text) || [0, 1].some((skipped) => row.parent?.children[Number(text) - 1 + skipped] === row))
    );
  });
}
