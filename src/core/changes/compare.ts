// Compares two versions of a page, and judges each difference real or noise.
import { linkOf } from '../page/addresses.ts';
import { normaliseLink } from './addresses.ts';
import type { Change, NoiseReason, NoiseOverrides } from './model/change.ts';
import { matchOutlines, type Matching, type PartPair } from './matching.ts';
import { diffWords, findNoiseReason } from './noise/edits.ts';
import { findRotations } from './noise/rotation.ts';
import { spotOf } from './noise/surroundings.ts';
import { classifyBoilerplate } from '../page/boilerplate.ts';
import { isDateOrTime } from '../values/dates.ts';
import { isLine, findLineLabel, linesOf, type Line, type Outline } from '../page/outline.ts';

export interface CompareOptions {
  /** These are versions before the old one. */
  history?: readonly Outline[];
  overrulings?: NoiseOverrides;
}

/** Returns the changes in the new page's order. */
export function compare(
  before: Outline,
  after: Outline,
  { history = [], overrulings = {} }: CompareOptions = {},
): Change[] {
  const matching = matchOutlines(before, after);
  const changes = new ChangeClassifier(before, after)
    .classify(matching)
    .toSorted((a, b) => a.line - b.line || Number(b.type === 'deletion') - Number(a.type === 'deletion'));
  const rotations = new Set(
    findRotations(
      changes.filter(({ noise, link }) => !noise && !link),
      before,
      after,
      history,
    ),
  );
  const timestamps = new Set(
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
        : change.type === 'change' && timestamps.has(change.after)
          ? 'timestamp'
          : undefined);
    const override = Object.hasOwn(overrulings, change.spot) ? overrulings[change.spot] : undefined;
    const reason = override === 'always' ? undefined : override === 'ignore' ? 'ignored' : own;
    const edits =
      override === 'always' ? change.edits.map((edit) => ({ ...edit, reason: undefined })) : change.edits;
    return reason === change.reason && edits === change.edits
      ? change
      : { ...change, edits, reason, noise: reason !== undefined };
  });
}

class ChangeClassifier {
  constructor(
    private readonly before: Outline,
    private readonly after: Outline,
  ) {}

  classify({ equal, edited, moved, added, deleted }: Matching): Change[] {
    const { before, after } = this;
    return [
      ...added.map(({ first }) => this.classifyAddedOrDeleted('addition', after, first, first)),
      ...deleted.map(([{ first }, place]) => this.classifyAddedOrDeleted('deletion', before, first, place)),
      ...edited.map(([a, b]) => this.classifyEdited(before.lines[a.first], after.lines[b.first])),
      ...equal.flatMap((pair) => this.findChangedLinks(pair)),
      ...moved.map(([a, b]) =>
        this.createChange('move', before.lines[a.first], after.lines[b.first], 'order'),
      ),
    ].filter(({ type, before: was, after: is }) => type === 'change' || /[\p{L}\p{N}\p{So}]/u.test(was + is));
  }

  private createChange(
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

  private classifyAddedOrDeleted(
    type: 'addition' | 'deletion',
    outline: Outline,
    index: number,
    place: number,
  ): Change {
    const line = outline.lines[index];
    const reason =
      this.reasonAt(outline, line) ?? findNoiseReason(line.text, outline.lines[index - 1]?.text ?? '');
    return {
      ...this.createChange(
        type,
        type === 'deletion' ? line : undefined,
        type === 'addition' ? line : undefined,
        reason,
      ),
      line: place,
    };
  }

  private classifyEdited(old: Line, now: Line): Change {
    const edits = diffWords(old.text, now.text, this.after.lines[now.part.first - 1]?.text);
    const isVolatile = edits.every((edit) => edit.reason);
    const link = isVolatile ? this.findLinkChange(old, now) : undefined;
    const ofText =
      isVolatile && !link ? (edits[0]?.reason ?? 'token') : isRank(old, now) ? 'order' : undefined;
    return {
      ...this.createChange('change', old, now, ofText ?? this.reasonAt(this.after, now)),
      edits,
      link,
      label: findLineLabel(this.after, now),
    };
  }

  /** Equal text may still link elsewhere. */
  private findChangedLinks([a, b]: PartPair): Change[] {
    if (a.linkHash === b.linkHash) return [];
    return linesOf(this.after, b).flatMap((now, offset) => {
      const old = this.before.lines[a.first + offset];
      const link = old.part.linkHash === now.part.linkHash ? undefined : this.findLinkChange(old, now);
      return link ? [{ ...this.createChange('change', old, now, this.reasonAt(this.after, now)), link }] : [];
    });
  }

  /** A link that only appears or goes is a change of markup, and not of where anything leads. */
  private findLinkChange(old: Line, now: Line): Change['link'] {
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
              normaliseLink(address) !== normaliseLink(is[index]),
          )
        : -1;
    return at < 0 ? undefined : { before: was[at], after: is[at] };
  }

  private reasonAt(outline: Outline, line: Line): NoiseReason | undefined {
    return classifyBoilerplate(outline, line, isDateOrTime(line.text));
  }
}

/** Tells whether a line is the number in front of a row, and that number is only the row's place in its list. */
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
