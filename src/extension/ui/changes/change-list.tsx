import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Change, NoiseReason } from '../../../core/changes/model/change.ts';
import { splitIntoSegments } from '../../../core/changes/segments.ts';
import { shorten } from '../../../core/page/text.ts';
import { t } from '../../text.ts';

interface ChangeListProps {
  groups: readonly (readonly Change[])[];
  current?: number;
  onChoose?: (index: number) => void;
  /** Each change has this one button, such as "Ignore this" or "Always tell me". */
  action: { label: string; run: (group: readonly Change[]) => void };
}

/** The list shows only the beginning of a long group or paragraph, since the page itself has the rest. */
const MAX_LINES = 5;
const MAX_UNCHANGED = 70;
const MAX_CHANGED = 240;

/** The list shows this many changes. The Next and Previous buttons reach the rest. */
const MAX_GROUPS = 200;

export function ChangeList({ groups, current, onChoose, action }: ChangeListProps): JSX.Element {
  const list = useRef<HTMLUListElement>(null);
  useEffect(
    () => list.current?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' }),
    [current],
  );
  const kinds: Record<Change['type'], string> = {
    addition: t('New'),
    deletion: t('Gone'),
    change: t('Changed'),
    move: t('Moved'),
  };
  return (
    <ul class="change-list" ref={list}>
      {groups.slice(0, MAX_GROUPS).map((group, index) => {
        const [{ type, reason, label, link }] = group;
        return (
          <li key={index} aria-current={index === current}>
            <button class="change" disabled={!onChoose} onClick={() => onChoose?.(index)}>
              <span class={`kind ${reason ? '' : type}`}>{kinds[type]}</span>
              <span dir="auto">
                {label && <span class="count">{shorten(label, MAX_UNCHANGED)} · </span>}
                {group.slice(0, MAX_LINES).map((change, at) => [at > 0 && ' · ', <Words change={change} />])}
                {group.length > MAX_LINES && ' …'}
                {link && <small>{t('Now links to {address}', { address: link.after })}</small>}
                {reason && <small>{reasonText(reason)}</small>}
              </span>
            </button>
            <button class="quiet" onClick={() => action.run(group)}>
              {action.label}
            </button>
          </li>
        );
      })}
    </ul>
  );
}

function Words({ change }: { change: Change }): JSX.Element {
  const pieces = splitIntoSegments(change);
  const around = (text: string, index: number): string => {
    if (text.length <= MAX_UNCHANGED) return text;
    const [head, tail] = [text.slice(0, MAX_UNCHANGED / 2), text.slice(-MAX_UNCHANGED / 2)];
    return index === pieces.length - 1 ? `${head}…` : index === 0 ? `…${tail}` : `${head}…${tail}`;
  };
  const Tags = { added: change.type === 'change' ? 'ins' : 'span', removed: 'del' } as const;
  return (
    <>
      {pieces.map(({ kind, text }, index) => {
        if (kind === 'same') return around(text, index);
        const Tag = Tags[kind];
        return <Tag key={index}>{shorten(text, MAX_CHANGED)}</Tag>;
      })}
    </>
  );
}

function reasonText(reason: NoiseReason): string {
  const texts: Record<NoiseReason, string> = {
    timestamp: t('Only the time of an update'),
    'relative-time': t('Only how long ago it was'),
    counter: t('Only a counter'),
    token: t('Only a generated code'),
    order: t('Only the order'),
    frame: t("In the site's menu, header or footer"),
    widget: t('In a widget or a consent banner'),
    rotation: t('A promotion or teaser that rotates'),
    ignored: t('You chose to ignore this'),
  };
  return texts[reason];
}
